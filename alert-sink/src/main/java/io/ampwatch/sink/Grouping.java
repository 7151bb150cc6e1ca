package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.Differences.Owed;
import io.ampwatch.sink.receivers.Style;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Which of the alerts that a receiver is owed go into its next message, and whether it is time for that. */
final class Grouping {
    /** An alert about a sample this old is history that is being replayed. */
    private static final Duration HISTORY = Duration.ofMinutes(15);

    /** A first round or a replay has ended when no more of it has come for so long; sooner if it is one alert. */
    private static final Duration SETTLED = Duration.ofSeconds(5);

    private static final Duration SETTLED_ALONE = Duration.ofSeconds(1);
    private static final Duration LONGEST_SETTLING = Duration.ofMinutes(2);

    /** How long what is not critical waits for company. */
    private static final Duration COMPANY = Duration.ofSeconds(3);

    /** After so many messages within a minute, all but a lone critical keeps this far from the last. */
    private static final int STORM = 3;

    private static final Duration STORM_GAP = Duration.ofSeconds(10);

    private final Style style;
    private final Deque<Instant> latest = new ArrayDeque<>();

    private Instant burstUntil = Instant.MIN;

    Grouping(Style style) {
        this.style = style;
    }

    void arrived(Alert alert, Instant now) {
        if (alert.getSeverity() != Severity.INFO && isOfBurst(alert, now)) {
            burstUntil = now.plus(now.isBefore(burstUntil) ? SETTLED : SETTLED_ALONE);
        }
    }

    void sent(Instant now) {
        latest.add(now);
        if (latest.size() > STORM) {
            latest.remove();
        }
    }

    /** Gravest first. Empty if all of it can wait. {@code incident} gives the one that an alert already has, if any. */
    List<Owed> next(List<Owed> owed, Function<Alert, Optional<String>> incident, Instant now) {
        boolean settling = style.mostAlerts() > 1 && now.isBefore(burstUntil);
        List<Owed> ready = owed.stream()
                .filter(one ->
                        !settling || now.isAfter(one.since().plus(LONGEST_SETTLING)) || !isOfBurst(one.alert(), now))
                .sorted(Comparator.comparing((Owed one) -> !one.urgent())
                        .thenComparing(Owed::occasion)
                        .thenComparing(Owed::alert, Differences.URGENCY))
                .toList();
        if (ready.isEmpty()) {
            return ready;
        }
        Owed first = ready.get(0);
        List<Owed> group = ready.stream()
                .filter(one -> one.occasion() == first.occasion())
                .filter(one -> style.keeps() != Style.Keeps.INCIDENT || sharesIncident(first, one, incident))
                .limit(style.mostAlerts())
                .toList();
        boolean opens = style.keeps() == Style.Keeps.INCIDENT
                && incident.apply(first.alert()).isEmpty();
        if (opens && isFew(group, now)) {
            return List.of(first);
        }
        return !(opens || style.readByPeople()) || isTime(group, now) ? group : List.of();
    }

    /** A few criticals are each worth an incident of their own. */
    private boolean isFew(List<Owed> group, Instant now) {
        return group.get(0).occasion() != Occasion.BASELINE && group.size() <= STORM && !isStorm(now);
    }

    private boolean isTime(List<Owed> group, Instant now) {
        long urgent = group.stream().filter(Owed::urgent).count();
        if (urgent != 1 && isStorm(now) && now.isBefore(latest.getLast().plus(STORM_GAP))) {
            return false;
        }
        return urgent > 0
                || group.stream().anyMatch(one -> !now.isBefore(one.since().plus(COMPANY)));
    }

    private boolean isStorm(Instant now) {
        return latest.size() == STORM && now.isBefore(latest.getFirst().plus(Duration.ofMinutes(1)));
    }

    private static boolean sharesIncident(Owed first, Owed other, Function<Alert, Optional<String>> incident) {
        return first.alert().getState() == other.alert().getState()
                && first.alert().getSeverity() == other.alert().getSeverity()
                && incident.apply(first.alert()).equals(incident.apply(other.alert()));
    }

    private static boolean isOfBurst(Alert alert, Instant now) {
        return (alert.getBaseline() && alert.getAt().equals(alert.getStartedAt()))
                || alert.getSampledAt().isBefore(now.minus(HISTORY));
    }
}
