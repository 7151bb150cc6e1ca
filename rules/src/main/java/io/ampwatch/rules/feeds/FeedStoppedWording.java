package io.ampwatch.rules.feeds;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.names.FeedNames;
import io.ampwatch.schemas.text.Shell;
import io.ampwatch.schemas.text.Units;
import java.util.List;
import java.util.stream.Collectors;

/** The words of {@code telemetry-silent}. */
record FeedStoppedWording(String system, List<FeedStoppedRule.Feed> feeds, List<FeedStoppedRule.Feed> silent)
        implements Wording {
    private static final String CHECK_COLLECTOR =
            "-- Check that the collector runs and reaches Teradata and Kafka, and look for dead letters.\n";

    private static final String CHECK_IMPORTS = """
            -- Check the job that exports and imports. Its output says why a file was refused, or was too old.
            -- If imports have only become rarer, state their interval with --every.
            -- To expect no more of them: ampwatch import FILE --system %1$s --once
            -- To drop the system, with all of its alerts: ampwatch forget --system %1$s
            """;

    @Override
    public String problem(Cause cause) {
        return silent.stream().map(FeedStoppedRule.Feed::name).collect(Collectors.joining(" and "))
                + " telemetry has stopped"
                + (isBlind() ? ", so no limit is being watched; " : "; ")
                + silent.stream().map(FeedStoppedWording::words).collect(Collectors.joining("; "))
                + (hasSilent(true)
                        ? ". If the imports were meant to stop, import the last file again with --once"
                        : "");
    }

    @Override
    public String figures() {
        return feeds.isEmpty()
                ? "its feeds were turned off"
                : feeds.stream().map(FeedStoppedWording::words).collect(Collectors.joining("; "));
    }

    @Override
    public String remedy(Cause cause) {
        String check = (hasSilent(true) ? CHECK_IMPORTS.formatted(Shell.word(system)) : "")
                + (hasSilent(false) ? CHECK_COLLECTOR : "");
        return !isBlind() ? check : check + """
                -- If nobody can log on, DBC may be full. In a session that is still open:
                LOCKING ROW FOR ACCESS
                SELECT MAX(CurrentPerm), MIN(MaxPerm) FROM DBC.DiskSpaceV WHERE DatabaseName = 'DBC';
                """;
    }

    private boolean hasSilent(boolean imported) {
        return silent.stream().anyMatch(feed -> feed.last().getImported() == imported);
    }

    private boolean isBlind() {
        return silent.stream().anyMatch(feed -> feed.name().equals(FeedNames.SPACE));
    }

    private static String words(FeedStoppedRule.Feed feed) {
        Pulse last = feed.last();
        return "the last " + feed.name() + (last.getImported() ? " import with new data" : " round") + " came at "
                + Units.time(last.getArrival()) + ", and one is due every " + Units.interval(last.getIntervalSeconds());
    }
}
