package io.ampwatch.rules;

import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SystemState;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** {@code telemetry-silent}: a live feed missed three rounds. It goes by arrival, so a collector's clock is no matter. */
record SilenceRule(String system, RoundEnd last, Instant lastArrival, Instant now, boolean ignore) implements Rule {

    /** Empty for a system that has never had a live round. */
    static Optional<SilenceRule> of(SystemState system, Instant now, Thresholds thresholds) {
        RoundEnd last = system.getRound();
        Instant arrival = system.getRoundArrival();
        return last == null || arrival == null
                ? Optional.empty()
                : Optional.of(new SilenceRule(system.getSystem(), last, arrival, now, thresholds.ignore()));
    }

    Duration interval() {
        return Duration.ofSeconds(last.getIntervalSeconds());
    }

    /** The third round counts as missed once it is half an interval late. */
    boolean silent() {
        return !ignore
                && now.isAfter(lastArrival.plus(interval().multipliedBy(7).dividedBy(2)));
    }

    @Override
    public String name() {
        return "telemetry-silent";
    }

    @Override
    public Subject subject() {
        return Subject.of(system, now);
    }

    @Override
    public List<Finding> findings() {
        return silent() ? List.of(Finding.event("space-feed", Severity.CRITICAL)) : List.of();
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.UNKNOWN;
    }

    @Override
    public String problem(Cause cause) {
        return "space telemetry has stopped, so no limit is being watched; " + figures();
    }

    @Override
    public String figures() {
        return "the last round came at " + Units.time(lastArrival) + ", and one is due every "
                + last.getIntervalSeconds() + " s";
    }

    @Override
    public String remedy(Cause cause) {
        return """
                -- Check that the collector runs and reaches Teradata and Kafka, and look for dead letters.
                -- If nobody can log on, DBC may be full. In a session that is still open:
                LOCKING ROW FOR ACCESS
                SELECT MAX(CurrentPerm), MIN(MaxPerm) FROM DBC.DiskSpaceV WHERE DatabaseName = 'DBC';
                """;
    }
}
