package io.ampwatch.rules.systems;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.Objects.requireNonNullElseGet;

import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.Ahead;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.feeds.FeedAlerts;
import io.ampwatch.rules.feeds.ImportFeed;
import io.ampwatch.rules.feeds.Instants;
import io.ampwatch.rules.feeds.UnjudgedTally;
import io.ampwatch.rules.feeds.WatchedFeed;
import io.ampwatch.rules.policy.ListedSystem;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.FeedNames;
import io.ampwatch.schemas.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The feeds of one system in the space application: when each was last heard of, and the alerts about them. */
record SystemFeeds(SystemState system, RoundCounter counter, Policy policy, SpaceOutput out) {
    /** At the usual interval, these reach further back than a sample may be dated ahead. */
    private static final int RECENT_ROUNDS = 20;

    /** For sessions and errors. A pulse that announces no next one turns its feed off. */
    void hear(String feed, Pulse pulse) {
        Pulse last = system.getFeeds().get(feed);
        if (last == null || Ahead.replaces(pulse.getSampledAt(), last.getSampledAt(), pulse.getArrival())) {
            tally().clear(feed);
            set(feed, pulse);
            alerts(pulse.getArrival()).judge(out);
        }
    }

    /** Gives true for a new live round of which something was judged. Only that is a sign of life. */
    boolean endRound(RoundEnd end, Instant arrival) {
        Pulse last = system.getFeeds().get(FeedNames.SPACE);
        boolean live = end.getIntervalSeconds() > 0;
        if (live && last == null) {
            // The first end arms the silence alarm, whatever was judged.
            set(FeedNames.SPACE, new Pulse(end.getIntervalSeconds(), end.getSampledAt(), arrival, false));
        }
        if (end.getPartial() && end.getSpaces() == 0) {
            return false;
        }
        UnjudgedTally.Round round = count(end);
        boolean isNew = WatchedFeed.isNew(end.getSampledAt(), round.judged(), last, arrival);
        if (!live) {
            endRoundOfFile(round, last, isNew, arrival);
            return false;
        }
        return isNew && endLiveRound(end, round, arrival);
    }

    void endImport(ImportEnd end, Instant arrival) {
        RoundTotals latest = counter.latest(system.getSystem());
        Pulse before = system.getFeeds().get(FeedNames.SPACE);
        ImportFeed feed = new ImportFeed(system.getImports(), before);
        Instant at = end.getNewestRounds().get(FeedNames.SPACE);
        boolean stale = false;
        if (at != null) {
            ImportFeed.Round round = new ImportFeed.Round(
                    at,
                    latest != null && at.equals(latest.getSampledAt()) && latest.getSpaces() > latest.getRefused(),
                    system.getCompleteRounds().contains(at),
                    latest == null ? null : latest.getPreviousSampleAt(),
                    end.getWrittenAt());
            stale = feed.isStale(round);
            feed = feed.after(round, end.getIntervalSeconds(), arrival);
        }
        system.setImports(feed.rhythm());
        if (!Objects.equals(before, feed.pulse())) {
            system.setAwaitedSince(null);
            set(FeedNames.SPACE, requireNonNullElseGet(feed.pulse(), () -> off(requireNonNull(before), arrival)));
            alerts(arrival).judge(out);
        }
        out.receipt(Receipt.newBuilder()
                .setRequest(end.getRequest())
                .setIgnored(system.getIgnoredSamples())
                .setStale(stale)
                .setIntervalSeconds(
                        feed.intervalSeconds() == 0 ? Map.of() : Map.of(FeedNames.SPACE, feed.intervalSeconds()))
                .build());
        system.setIgnoredSamples(0);
    }

    void turnAllOff(Instant now) {
        Map.copyOf(system.getFeeds()).forEach((feed, last) -> set(feed, off(last, now)));
    }

    /** A time of arrival that has yet to come is from before the clock was put back. The wait then starts from now. */
    void tick(Instant now, Duration running) {
        Instant since = system.getAwaitedSince();
        system.setAwaitedSince(isAwaited() ? Instants.atMost(requireNonNullElse(since, now), now) : null);
        Map.copyOf(system.getFeeds()).forEach((feed, last) -> {
            if (Ahead.of(last.getArrival(), now)) {
                set(feed, Pulse.newBuilder(last).setArrival(now).build());
            }
        });
        alerts(now).tick(running, out);
    }

    boolean wantTick(Instant now, Duration running) {
        return isAwaited() != (system.getAwaitedSince() != null) || alerts(now).wantTick(running);
    }

    FeedAlerts alerts(Instant now) {
        Map<String, WatchedFeed> feeds = new TreeMap<>();
        system.getFeeds()
                .forEach((feed, last) -> feeds.put(feed, watched(feed, last, WatchedFeed.Expected.NEXT_ROUND)));
        Instant since = system.getAwaitedSince();
        if (since != null && isAwaited()) {
            int seconds = listed().orElseThrow().firstRoundSeconds();
            feeds.put(
                    FeedNames.SPACE,
                    watched(
                            FeedNames.SPACE,
                            new Pulse(seconds, since, since, false),
                            seconds > 0 ? WatchedFeed.Expected.FIRST_ROUND : WatchedFeed.Expected.FIRST_SAMPLE));
        }
        RoundTotals round = counter.latest(system.getSystem());
        return new FeedAlerts(
                Subject.of(system.getSystem(), now),
                system.getStanding(),
                List.copyOf(feeds.values()),
                tally(),
                round == null ? null : round.getJudgedAt(),
                policy);
    }

    private boolean endLiveRound(RoundEnd end, UnjudgedTally.Round round, Instant arrival) {
        boolean alive = tally().endRound(FeedNames.SPACE, round, arrival);
        counter.restartCount(system.getSystem());
        if (alive) {
            List<Instant> recent = system.getRecentRounds();
            system.setRecentRounds(Stream.concat(
                            recent.stream().skip(Math.max(0, recent.size() + 1 - RECENT_ROUNDS)),
                            Stream.of(end.getSampledAt()))
                    .toList());
            system.setAwaitedSince(null);
            set(FeedNames.SPACE, new Pulse(end.getIntervalSeconds(), end.getSampledAt(), arrival, false));
        }
        alerts(arrival).judge(out);
        return alive;
    }

    /** A file that is imported while a collector polls must not cut into the count of the collector's round. */
    private void endRoundOfFile(UnjudgedTally.Round round, @Nullable Pulse last, boolean isNew, Instant arrival) {
        if (last != null && !last.getImported()) {
            return;
        }
        if (last != null && isNew) {
            tally().endRound(FeedNames.SPACE, round, arrival);
            alerts(arrival).judge(out);
        } else {
            tally().skipRound(FeedNames.SPACE);
        }
        counter.restartCount(system.getSystem());
    }

    private UnjudgedTally.Round count(RoundEnd end) {
        RoundTotals round = counter.latest(system.getSystem());
        return new UnjudgedTally.Round(
                end.getSpaces(),
                end.getPartial(),
                round == null ? 0 : round.getJudgedSinceEnd(),
                round == null ? 0 : round.getCompleteSinceEnd());
    }

    /** A collector's announcement ends no wait. For a system that is not polled, any sample does, for good. */
    private boolean isAwaited() {
        boolean live = system.getFeeds().containsKey(FeedNames.SPACE);
        return listed().filter(listed -> listed.isPolled()
                        ? !live || system.getAwaitedSince() != null
                        : !live && system.getFirstSampledAt() == null)
                .isPresent();
    }

    private Optional<ListedSystem> listed() {
        String name = Names.fold(system.getSystem());
        return policy.listed().stream()
                .filter(listed -> Names.fold(listed.name()).equals(name))
                .findFirst();
    }

    private WatchedFeed watched(String feed, Pulse last, WatchedFeed.Expected expected) {
        return new WatchedFeed(feed, last, expected, tally().of(feed));
    }

    private UnjudgedTally tally() {
        return new UnjudgedTally(system.getUnjudged());
    }

    private void set(String feed, Pulse pulse) {
        system.getFeeds().compute(feed, (name, old) -> pulse.getIntervalSeconds() == 0 ? null : pulse);
        out.feed(new FeedStatus(
                system.getSystem(), feed, pulse.getSampledAt(), pulse.getArrival(), pulse.getIntervalSeconds()));
    }

    private static Pulse off(Pulse last, Instant now) {
        return new Pulse(0, last.getSampledAt(), now, false);
    }
}
