package io.ampwatch.rules;

import io.ampwatch.schemas.FeedNames;
import io.ampwatch.schemas.Shell;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.Standing;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code telemetry-silent}: a live feed missed three rounds. It goes by arrival, so a collector's clock is no matter. */
public record SilenceRule(Subject subject, List<Feed> feeds, boolean ignore) implements Rule {

    /** However rare its rounds, a collector that has just been started polls at once. */
    private static final Duration LONGEST_GRACE = Duration.ofHours(1);

    private static final String CHECK_COLLECTOR =
            "-- Check that the collector runs and reaches Teradata and Kafka, and look for dead letters.\n";

    private static final String CHECK_IMPORTS = """
            -- Check the job that exports and imports. Its output says why a file was refused, or was too old.
            -- If imports have only become rarer, state their interval with --every.
            -- To expect no more of them: ampwatch import FILE --system %1$s --once
            -- To drop the system, with all of its alerts: ampwatch forget --system %1$s
            """;

    /** A feed that has had a live round. */
    public record Feed(String name, Pulse last) {

        Duration grace() {
            return Collections.min(List.of(Duration.ofMillis(1500L * last.getIntervalSeconds()), LONGEST_GRACE));
        }

        String words() {
            return "the last " + name + (last.getImported() ? " import with new data" : " round") + " came at "
                    + Units.time(last.getArrival()) + ", and one is due every "
                    + Units.interval(last.getIntervalSeconds());
        }
    }

    /** The third round counts as missed once it is half an interval late. */
    static boolean isSilent(Pulse last, Instant now) {
        return now.isAfter(last.getArrival().plusMillis(3500L * last.getIntervalSeconds()));
    }

    /** After a start, a feed that was cut off by AmpWatch's own absence gets time for one round. */
    public boolean wouldChange(Standing standing, Instant runningSince) {
        OpenAlert open = standing.getAlerts().get(name());
        return feeds.stream()
                .filter(feed -> subject.at().isAfter(runningSince.plus(feed.grace())))
                .anyMatch(feed ->
                        isSilent(feed) != (open != null && open.getReasons().contains(reason(feed))));
    }

    @Override
    public String name() {
        return "telemetry-silent";
    }

    @Override
    public List<Finding> findings() {
        return silent().map(feed -> Finding.event(
                        reason(feed), feed.name().equals(FeedNames.SPACE) ? Severity.CRITICAL : Severity.WARNING))
                .toList();
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.UNKNOWN;
    }

    @Override
    public String problem(Cause cause) {
        return silent().map(Feed::name).collect(Collectors.joining(" and ")) + " telemetry has stopped"
                + (isBlind() ? ", so no limit is being watched; " : "; ")
                + silent().map(Feed::words).collect(Collectors.joining("; "))
                + (hasSilent(true)
                        ? ". If the imports were meant to stop, import the last file again with --once"
                        : "");
    }

    @Override
    public String figures() {
        return feeds.isEmpty()
                ? "its feeds were turned off"
                : feeds.stream().map(Feed::words).collect(Collectors.joining("; "));
    }

    @Override
    public String remedy(Cause cause) {
        String check = (hasSilent(true) ? CHECK_IMPORTS.formatted(Shell.word(subject.system())) : "")
                + (hasSilent(false) ? CHECK_COLLECTOR : "");
        return !isBlind() ? check : check + """
                -- If nobody can log on, DBC may be full. In a session that is still open:
                LOCKING ROW FOR ACCESS
                SELECT MAX(CurrentPerm), MIN(MaxPerm) FROM DBC.DiskSpaceV WHERE DatabaseName = 'DBC';
                """;
    }

    private boolean hasSilent(boolean imported) {
        return silent().anyMatch(feed -> feed.last().getImported() == imported);
    }

    private boolean isBlind() {
        return silent().anyMatch(feed -> feed.name().equals(FeedNames.SPACE));
    }

    private Stream<Feed> silent() {
        return feeds.stream().filter(this::isSilent);
    }

    private boolean isSilent(Feed feed) {
        return !ignore && isSilent(feed.last(), subject.at());
    }

    private static String reason(Feed feed) {
        return feed.name() + "-feed";
    }
}
