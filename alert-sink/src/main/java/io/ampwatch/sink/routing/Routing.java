package io.ampwatch.sink.routing;

import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.sink.receivers.ReceiverSettings;
import java.util.List;
import java.util.function.Predicate;

/** Which alerts one receiver gets. One that no route names gets all; a pager, unless a route says more, only criticals. */
public final class Routing {
    private final ReceiverSettings receiver;
    private final Predicate<Alert> mayPage;
    private final List<AlertMatcher> routes;

    /** {@code mayPage} is false for the spool and temp of those who are no batch users. */
    public Routing(ReceiverSettings receiver, List<RouteSettings> all, Predicate<Alert> mayPage) {
        this.receiver = receiver;
        this.mayPage = mayPage;
        List<Matchers> own = all.stream()
                .filter(route -> route.receivers().stream()
                        .anyMatch(name -> Names.fold(name).equals(Names.fold(receiver.name()))))
                .map(RouteSettings::matchers)
                .toList();
        routes = (own.isEmpty() ? List.of(AlertMatcher.of(null, null, null, null, null, null)) : own)
                .stream()
                        .map(matchers -> {
                            if (receiver.isPager() && matchers.getSeverities().isEmpty()) {
                                matchers.setSeverities(List.of(Severity.CRITICAL));
                            }
                            return new AlertMatcher(matchers);
                        })
                        .toList();
    }

    public boolean takesDigest() {
        return !receiver.isPager() && !routesOnward();
    }

    public boolean wants(Alert alert) {
        return (!receiver.isPager() || mayPage.test(alert)) && routes.stream().anyMatch(route -> route.test(alert));
    }

    /** Alertmanager decides by the severity whom to wake, so what may not page is a warning there. */
    public Alert view(Alert alert) {
        return routesOnward() && alert.getSeverity() == Severity.CRITICAL && !mayPage.test(alert)
                ? Alert.newBuilder(alert).setSeverity(Severity.WARNING).build()
                : alert;
    }

    private boolean routesOnward() {
        return receiver.type() == ReceiverSettings.Type.ALERTMANAGER;
    }
}
