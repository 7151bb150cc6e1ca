package io.ampwatch.rules.tables;

import io.ampwatch.rules.SilenceRule;
import io.ampwatch.rules.Subject;
import io.ampwatch.rules.Thresholds;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.FeedState;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** What the rounds of sizes and statistics show: that a feed lives, and which tables a whole round lacked. */
record Feeds(SystemTables system) {
    private static final int ROUNDS_UNTIL_GONE = 3;

    /** Sizes and statistics that were read this near to each other show the same tables. */
    private static final Duration TOGETHER = Duration.ofHours(12);

    static FeedState blank() {
        return new FeedState(Instant.EPOCH, 0, null, List.of(), null, null, null);
    }

    /** Counts a reading towards its round, unless a later one has begun. */
    static void count(FeedState feed, Instant at) {
        if (at.isAfter(feed.getCountingAt())) {
            feed.setCountingAt(at);
            feed.setReadings(0);
        }
        if (at.equals(feed.getCountingAt())) {
            feed.setReadings(feed.getReadings() + 1);
        }
    }

    /** Gives the feed's status if that has changed. */
    Optional<FeedStatus> end(TableRoundEnd end, Instant arrival) {
        boolean sizes = end.getFeed() == TableFeed.SIZES;
        FeedState feed = sizes ? system.getSizes() : system.getStatistics();
        Pulse before = feed.getPulse();
        end(feed, end, arrival);
        return Optional.of(new FeedStatus(
                        system.getSystem(),
                        sizes ? "size" : "statistics",
                        end.getSampledAt(),
                        arrival,
                        end.getIntervalSeconds()))
                .filter(status -> !Objects.equals(before, feed.getPulse()));
    }

    /** A round that lost readings on the way must not pass for one in which their tables were dropped. */
    private void end(FeedState feed, TableRoundEnd end, Instant arrival) {
        boolean whole = !end.getPartial()
                && end.getSampledAt().equals(feed.getCountingAt())
                && end.getTables() == feed.getReadings();
        if (end.getIntervalSeconds() == 0) {
            feed.setFileRound(whole ? end.getSampledAt() : feed.getFileRound());
            feed.setPulse(end.getPartial() ? null : feed.getPulse());
        } else if (feed.getPulse() == null
                || end.getSampledAt().isAfter(feed.getPulse().getSampledAt())) {
            feed.setPulse(new Pulse(end.getIntervalSeconds(), end.getSampledAt(), arrival, false));
            if (whole) {
                List<Instant> times = new ArrayList<>(feed.getCompleteRounds());
                times.add(end.getSampledAt());
                feed.setCompleteRounds(
                        List.copyOf(times.subList(Math.max(0, times.size() - ROUNDS_UNTIL_GONE), times.size())));
                system.setFullReviewDue(system.getFullReviewDue() || system.getTables() > end.getTables());
            }
        }
    }

    SilenceRule silence(Instant now, Thresholds thresholds) {
        return new SilenceRule(
                Subject.tablesOf(system.getSystem(), now),
                Stream.concat(live("size", system.getSizes()), live("statistics", system.getStatistics()))
                        .toList(),
                thresholds.ignore());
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
        Instant last = TableRules.sizedAt(table);
        return !last.isBefore(round.minus(TOGETHER))
                && !last.isBefore(latest(system.getSizes()).orElse(last));
    }

    private static Optional<Instant> latest(FeedState feed) {
        return feed.getCompleteRounds().stream().max(Comparator.naturalOrder());
    }

    private static Stream<SilenceRule.Feed> live(String name, FeedState feed) {
        return Stream.ofNullable(feed.getPulse()).map(pulse -> new SilenceRule.Feed(name, pulse));
    }
}
