package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNull;

import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.Ahead;
import io.ampwatch.rules.evaluation.TableOutput;
import io.ampwatch.rules.feeds.FeedAlerts;
import io.ampwatch.rules.feeds.ImportFeed;
import io.ampwatch.rules.feeds.Instants;
import io.ampwatch.rules.feeds.RefusedNames;
import io.ampwatch.rules.feeds.UnjudgedTally;
import io.ampwatch.rules.feeds.WatchedFeed;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.tables.analysis.TableSizes;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.FeedState;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.Refused;
import io.ampwatch.schemas.avro.RefusedName;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.contract.RefusedRecords;
import io.ampwatch.schemas.names.FeedNames;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the rounds of sizes and statistics show: that a feed lives, and which tables a whole round lacked. */
record TableFeeds(SystemTables system) {
    private static final int ROUNDS_UNTIL_GONE = 3;

    /** Sizes and statistics that were read this near to each other show the same tables. */
    private static final Duration TOGETHER = Duration.ofHours(12);

    static FeedState blank() {
        return new FeedState(Instant.EPOCH, 0, null, List.of(), null, null, null, 0L, List.of());
    }

    /** Counts a reading towards its round, unless a later one has begun. The previous time is that of its table. */
    static void count(FeedState feed, Instant at, @Nullable Instant previousAt) {
        feed.setJudgedSinceEnd(feed.getJudgedSinceEnd() + 1);
        if (at.isAfter(feed.getCountingAt())) {
            feed.setCountingAt(at);
            feed.setReadings(0);
            feed.setPreviousReadingAt(null);
        }
        if (at.equals(feed.getCountingAt())) {
            feed.setReadings(feed.getReadings() + 1);
            feed.setPreviousReadingAt(Instants.later(feed.getPreviousReadingAt(), previousAt));
        }
    }

    /** Gives the feed's status if that has changed. */
    Optional<FeedStatus> end(TableRoundEnd end, Instant arrival) {
        FeedState feed = state(end.getFeed());
        Pulse before = feed.getPulse();
        List<RefusedName> refused = tally().of(FeedNames.of(end.getFeed())).getNames();
        boolean live = isAlive(end, feed, arrival) && end.getIntervalSeconds() > 0;
        if (live || (before == null && end.getIntervalSeconds() > 0)) {
            feed.setPulse(new Pulse(end.getIntervalSeconds(), end.getSampledAt(), arrival, false));
        } else if (turnsPollingOff(end) && before != null && !before.getImported()) {
            feed.setPulse(null);
        }
        if (accountsForAll(end, feed, refused.size())) {
            feed.setRefusedNames(refused);
            feed.setFileRound(end.getIntervalSeconds() == 0 ? end.getSampledAt() : feed.getFileRound());
            if (live || end.getWholeExport()) {
                addCompleteRound(feed, end);
            }
        }
        return statusIfChanged(end.getFeed(), before, arrival);
    }

    /** Notes a refusal, which is excused if the configuration ignores its table. */
    void refuse(Refused refused, Policy policy, Instant arrival) {
        String database = refused.getDatabase();
        String table = refused.getTable();
        boolean excused = database != null
                && table != null
                && policy.ofTable(system.getSystem(), RefusedRecords.meant(database), RefusedRecords.meant(table))
                        .ignore();
        tally().refuse(refused, excused, arrival);
    }

    /** Notes a reading that was old or repeated. */
    void ignore(TableReading reading, Policy policy) {
        system.setIgnoredReadings(system.getIgnoredReadings() + 1);
        boolean sized = reading.getSize() != null || reading.getTotalBytes() != null;
        for (TableFeed which : TableFeed.values()) {
            if (state(which).getPulse() != null
                    && (which == TableFeed.SIZES ? sized : reading.getStatistics() != null)) {
                Thresholds thresholds = policy.ofTable(system.getSystem(), reading.getDatabase(), reading.getTable());
                tally().ignore(FeedNames.of(which), thresholds.ignore());
            }
        }
    }

    /** A time of arrival that has yet to come is from before the clock was put back. The wait then starts from now. */
    void putClockBack(Instant now, TableOutput out) {
        for (TableFeed which : TableFeed.values()) {
            Pulse before = state(which).getPulse();
            if (before != null && Ahead.of(before.getArrival(), now)) {
                state(which).setPulse(Pulse.newBuilder(before).setArrival(now).build());
                statusIfChanged(which, before, now).ifPresent(out::feed);
            }
        }
    }

    /** Takes the end of an import, and answers it. */
    void end(ImportEnd end, Instant arrival, TableOutput out) {
        Map<String, Integer> intervals = new TreeMap<>();
        boolean stale = false;
        for (TableFeed which : TableFeed.values()) {
            Instant at = end.getNewestRounds().get(FeedNames.of(which));
            if (at != null) {
                FeedState feed = state(which);
                Pulse before = feed.getPulse();
                ImportFeed.Round round = new ImportFeed.Round(
                        at,
                        at.equals(feed.getCountingAt()),
                        isWhole(at),
                        feed.getPreviousReadingAt(),
                        end.getWrittenAt());
                ImportFeed imports = new ImportFeed(feed.getImports(), before);
                stale |= imports.isStale(round);
                ImportFeed after = imports.after(round, end.getIntervalSeconds(), arrival);
                feed.setImports(after.rhythm());
                feed.setPulse(after.pulse());
                statusIfChanged(which, before, arrival).ifPresent(out::feed);
                intervals.put(FeedNames.of(which), after.intervalSeconds());
            }
        }
        intervals.values().removeIf(seconds -> seconds == 0);
        out.receipt(Receipt.newBuilder()
                .setRequest(end.getRequest())
                .setIgnored(system.getIgnoredReadings())
                .setStale(stale)
                .setIntervalSeconds(intervals)
                .build());
        system.setIgnoredReadings(0);
    }

    /** Forgets every round, and gives the last status of each feed that was live. */
    List<FeedStatus> forgetAll(Instant now) {
        List<FeedStatus> ended = new ArrayList<>();
        for (TableFeed which : TableFeed.values()) {
            Pulse before = state(which).getPulse();
            state(which).setPulse(null);
            statusIfChanged(which, before, now).ifPresent(ended::add);
        }
        system.getUnjudged().clear();
        system.setSizes(blank());
        system.setStatistics(blank());
        return ended;
    }

    FeedAlerts alerts(Instant now, Policy policy) {
        List<WatchedFeed> feeds = new ArrayList<>();
        for (TableFeed which : TableFeed.values()) {
            Pulse last = state(which).getPulse();
            String name = FeedNames.of(which);
            if (last != null) {
                feeds.add(new WatchedFeed(name, last, WatchedFeed.Expected.NEXT_ROUND, tally().of(name)));
            }
        }
        return new FeedAlerts(
                Subject.tablesOf(system.getSystem(), now), system.getStanding(), feeds, tally(), null, policy);
    }

    /** What the feed's latest complete round refused. */
    RefusedNames refused(TableFeed which) {
        return new RefusedNames(state(which).getRefusedNames());
    }

    /** Whether a complete round of sizes that is newer than the reading lacked its table. */
    boolean outdate(TableReading reading, @Nullable TableState known) {
        return latest(system.getSizes())
                .filter(round -> reading.getSampledAt().isBefore(round)
                        && (known == null || known.getSeenAt().isBefore(round)))
                .isPresent();
    }

    /** The time of the round that shows the table gone, if one does. */
    Optional<Instant> goneAt(TableState table) {
        List<Instant> rounds = system.getSizes().getCompleteRounds();
        return latest(system.getSizes())
                .filter(time ->
                        rounds.size() == ROUNDS_UNTIL_GONE && table.getSeenAt().isBefore(rounds.get(0)));
    }

    /**
     * The time of a round that shows the table to have no statistics, if that is news. A file may have been filtered,
     * so it speaks only for the databases that it names, and never against statistics that are known.
     */
    Optional<Instant> withoutStatisticsAt(TableState table, DatabaseTables database) {
        Instant known = table.getStatisticsAt();
        if (known != null && table.getStatistics().isEmpty()) {
            return Optional.empty();
        }
        return Stream.concat(
                        latest(system.getStatistics()).stream().filter(round -> known == null || round.isAfter(known)),
                        Stream.ofNullable(known == null ? database.getCoveredAt() : null))
                .filter(round -> existedAt(table, round))
                .findFirst();
    }

    /** A table that was created after the round, or dropped before it, is not missing from it. */
    private boolean existedAt(TableState table, Instant round) {
        Instant first = table.getFirstSizedAt();
        if (first == null || first.isAfter(round.plus(TOGETHER))) {
            return false;
        }
        Instant last = TableSizes.sizedAt(table);
        return !last.isBefore(round.minus(TOGETHER))
                && !last.isBefore(latest(system.getSizes()).orElse(last));
    }

    private static Optional<Instant> latest(FeedState feed) {
        return feed.getCompleteRounds().stream().max(Comparator.naturalOrder());
    }

    private FeedState state(TableFeed which) {
        return which == TableFeed.SIZES ? system.getSizes() : system.getStatistics();
    }

    private boolean isWhole(Instant round) {
        return system.getSizes().getCompleteRounds().contains(round);
    }

    /**
     * Holds a new round of a live feed against what was judged. Unlike a round of spaces, one that announces nothing is a
     * sign of life: a system may well have no statistics.
     */
    private boolean isAlive(TableRoundEnd end, FeedState feed, Instant arrival) {
        Pulse last = feed.getPulse();
        String name = FeedNames.of(end.getFeed());
        long judged = feed.getJudgedSinceEnd();
        boolean live = end.getIntervalSeconds() > 0;
        boolean isNew = WatchedFeed.isNew(end.getSampledAt(), judged, last, arrival);
        boolean counts = isNew && (live || (last != null && last.getImported() && !turnsPollingOff(end)));
        if (!counts && last != null && !last.getImported()) {
            // A repeated end, or a file, must not cut into the count of a collector's round.
            return false;
        }
        feed.setJudgedSinceEnd(0);
        if (!counts) {
            tally().skipRound(name);
            return false;
        }
        if (end.getTables() == 0) {
            tally().clear(name);
            return true;
        }
        return tally().endRound(
                        name, new UnjudgedTally.Round(end.getTables(), end.getPartial(), judged, judged), arrival);
    }

    private UnjudgedTally tally() {
        return new UnjudgedTally(system.getUnjudged());
    }

    private static boolean turnsPollingOff(TableRoundEnd end) {
        return end.getPartial() && end.getIntervalSeconds() == 0;
    }

    /** A round that lost readings on the way must not pass for one in which their tables were dropped. */
    private static boolean accountsForAll(TableRoundEnd end, FeedState feed, int refused) {
        return !end.getPartial()
                && end.getSampledAt().equals(feed.getCountingAt())
                && end.getTables() == feed.getReadings() + refused;
    }

    private void addCompleteRound(FeedState feed, TableRoundEnd end) {
        if (end.getSampledAt().isAfter(latest(feed).orElse(Instant.EPOCH))) {
            List<Instant> times = new ArrayList<>(feed.getCompleteRounds());
            times.add(end.getSampledAt());
            feed.setCompleteRounds(
                    List.copyOf(times.subList(Math.max(0, times.size() - ROUNDS_UNTIL_GONE), times.size())));
            system.setFullReviewDue(system.getFullReviewDue() || system.getTables() > feed.getReadings());
        }
    }

    private Optional<FeedStatus> statusIfChanged(TableFeed which, @Nullable Pulse before, Instant now) {
        Pulse after = state(which).getPulse();
        if (Objects.equals(before, after)) {
            return Optional.empty();
        }
        Pulse last = after == null ? new Pulse(0, requireNonNull(before).getSampledAt(), now, false) : after;
        return Optional.of(new FeedStatus(
                system.getSystem(),
                FeedNames.of(which),
                last.getSampledAt(),
                last.getArrival(),
                last.getIntervalSeconds()));
    }
}
