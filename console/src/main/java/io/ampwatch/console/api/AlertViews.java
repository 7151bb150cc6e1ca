package io.ampwatch.console.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ampwatch.console.caches.Caches;
import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Acknowledgement;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Silence;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds to alerts what the API shows beside their own fields: a link, what keeps them quiet now, and who is on them. */
public record AlertViews(Caches caches, ConsoleLinks links, Function<Instant, Predicate<Alert>> maintenance) {
    private static final int SHOWN = 100;

    private static final Comparator<Alert> GRAVEST_FIRST = Comparator.comparing(Alert::getSeverity)
            .thenComparingLong(Alert::getImpactBytes)
            .thenComparing(Alert::getAt)
            .reversed()
            .thenComparing(Alert::getId);

    /** {@code pending} tells that a change of its silence or acknowledgement waits for Kafka. */
    record AlertView(
            @JsonUnwrapped Alert alert,
            String console,
            boolean inMaintenance,
            @Nullable Instant silencedUntil,
            @Nullable Acknowledgement acknowledgement,
            boolean pending) {}

    List<AlertView> of(Stream<Alert> alerts) {
        return alerts.sorted(GRAVEST_FIRST).limit(SHOWN).map(viewer()).toList();
    }

    /** Reads the silences and maintenance windows once, for any number of alerts. */
    Function<Alert, AlertView> viewer() {
        Instant now = Instant.now();
        Predicate<Alert> inMaintenance = maintenance.apply(now);
        Map<AlertMatcher, Instant> silenceEnds = caches.silencesAt(now).stream()
                .filter(silence -> !silence.getStartsAt().isAfter(now))
                .collect(Collectors.toMap(silence -> new AlertMatcher(silence.getMatchers()), Silence::getEndsAt));
        Predicate<Alert> pending = pending();
        return alert -> new AlertView(
                links.relink(alert),
                links.of(alert),
                inMaintenance.test(alert),
                lastEnd(silenceEnds, alert),
                acknowledgement(alert),
                pending.test(alert));
    }

    private @Nullable Acknowledgement acknowledgement(Alert alert) {
        return caches.acknowledgements
                .get(Acknowledgements.KEY_PREFIX + alert.getId())
                .filter(given -> Acknowledgements.holds(given, alert))
                .map(AcknowledgedAlert::getAcknowledgement)
                .orElse(null);
    }

    private Predicate<Alert> pending() {
        List<AlertMatcher> silences = caches.changes.pending(Silence.class).stream()
                .map(silence -> new AlertMatcher(silence.getMatchers()))
                .toList();
        Set<String> acknowledged = caches.changes.pending(AcknowledgedAlert.class).stream()
                .map(given -> given.getAlert().getId())
                .collect(Collectors.toSet());
        return alert ->
                acknowledged.contains(alert.getId()) || silences.stream().anyMatch(one -> one.test(alert));
    }

    private static @Nullable Instant lastEnd(Map<AlertMatcher, Instant> silenceEnds, Alert alert) {
        return silenceEnds.entrySet().stream()
                .filter(silence -> silence.getKey().test(alert))
                .map(Map.Entry::getValue)
                .max(Instant::compareTo)
                .orElse(null);
    }
}
