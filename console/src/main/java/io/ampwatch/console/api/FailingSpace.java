package io.ampwatch.console.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A space that is full, is forecast to be, or has a critical alert. A full one counts as critical. */
record FailingSpace(@JsonUnwrapped SpaceStatus space, boolean critical) {
    private static final Comparator<FailingSpace> MOST_URGENT_FIRST = Comparator.comparing(FailingSpace::critical)
            .thenComparing(FailingSpace::stopsLogons)
            .reversed()
            .thenComparing(FailingSpace::failsAt)
            .thenComparing(FailingSpace::space, HeatMap.FULLEST_FIRST);

    static List<FailingSpace> among(Stream<SpaceStatus> spaces, List<Alert> firing) {
        Set<String> paged = firing.stream()
                .filter(alert -> alert.getSeverity() == Severity.CRITICAL && alert.getKind() != null)
                .map(alert -> Names.spaceKey(
                        alert.getSystem(), requireNonNull(alert.getDatabase()), requireNonNull(alert.getKind())))
                .collect(Collectors.toSet());
        return spaces.filter(space -> !space.getIgnored())
                .map(space -> new FailingSpace(space, isFull(space) || paged.contains(Names.spaceKey(space))))
                .filter(one -> one.critical || one.space.getForecast() != null)
                .sorted(MOST_URGENT_FIRST)
                .toList();
    }

    private static boolean isFull(SpaceStatus space) {
        return requireNonNullElse(space.getFill(), 0.0) >= 1;
    }

    private boolean stopsLogons() {
        return critical
                && space.getKind() == SpaceKind.PERM
                && Names.fold(space.getDatabase()).equals("DBC");
    }

    /** Without a forecast, a space fails with the next large write, unless a peak or an abort is all that is wrong. */
    private Instant failsAt() {
        Forecast forecast = space.getForecast();
        if (isFull(space)) {
            return Instant.MIN;
        }
        if (forecast != null) {
            return forecast.getFullAt();
        }
        return space.getSpike() == null && space.getAbort() == null ? Instant.MIN : Instant.MAX;
    }
}
