package io.ampwatch.rules.systems;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.feeds.FeedStoppedRule;
import io.ampwatch.rules.feeds.ImportFeed;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.FeedNames;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The live feeds of one system in the space application: when each was last heard of, and the alert on their silence. */
record SystemFeeds(SystemState system, Policy policy, SpaceOutput out) {
    /** False for an old or repeated pulse. A pulse that announces no next one turns its feed off. */
    public boolean hear(String feed, Pulse pulse) {
        Pulse last = system.getFeeds().get(feed);
        if (last != null && !pulse.getSampledAt().isAfter(last.getSampledAt())) {
            return false;
        }
        set(feed, pulse);
        judgeSilence(pulse.getArrival());
        return true;
    }

    /** The round is the service's latest one of this system, if it has any. */
    void endImport(ImportEnd end, @Nullable RoundTotals latest, Instant arrival) {
        Pulse before = system.getFeeds().get(FeedNames.SPACE);
        ImportFeed feed = new ImportFeed(system.getImports(), before);
        Instant at = end.getNewestRounds().get(FeedNames.SPACE);
        if (at != null) {
            ImportFeed.Round round = new ImportFeed.Round(
                    at,
                    latest != null && at.equals(latest.getSampledAt()),
                    system.getCompleteRounds().contains(at),
                    latest == null ? null : latest.getPreviousSampleAt());
            feed = feed.after(round, end.getIntervalSeconds(), arrival);
        }
        system.setImports(feed.rhythm());
        if (!Objects.equals(before, feed.pulse())) {
            set(FeedNames.SPACE, requireNonNullElseGet(feed.pulse(), () -> off(requireNonNull(before), arrival)));
            judgeSilence(arrival);
        }
        out.receipt(Receipt.newBuilder()
                .setRequest(end.getRequest())
                .setIgnored(system.getIgnoredSamples())
                .setIntervalSeconds(
                        feed.intervalSeconds() == 0 ? Map.of() : Map.of(FeedNames.SPACE, feed.intervalSeconds()))
                .build());
        system.setIgnoredSamples(0);
    }

    void turnAllOff(Instant now) {
        Map.copyOf(system.getFeeds()).forEach((feed, last) -> set(feed, off(last, now)));
    }

    void judgeSilence(Instant now) {
        policy.alerts().apply(silence(now), system.getStanding()).ifPresent(out::alert);
    }

    FeedStoppedRule silence(Instant now) {
        return new FeedStoppedRule(
                Subject.of(system.getSystem(), now),
                new TreeMap<>(system.getFeeds())
                        .entrySet().stream()
                                .map(feed -> new FeedStoppedRule.Feed(feed.getKey(), feed.getValue()))
                                .toList(),
                policy.of(system.getSystem()).ignore());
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
