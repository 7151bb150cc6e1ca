package io.ampwatch.rules.systems;

import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.feeds.ImportFeed;
import io.ampwatch.rules.feeds.ImportLapsedRule;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.ImportRhythm;
import io.ampwatch.schemas.avro.Lapses;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.FeedNames;
import io.ampwatch.schemas.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the spaces that have dropped out of a system's regular imports, as when one of several files stops coming. A
 * filtered export shows nothing gone, and the other files keep the feed alive.
 */
public record LapseWatch(Store<SpaceState> spaces, Policy policy, SpaceOutput out) {
    private static final int EXAMPLES = 3;

    /** Comes before a space takes its next sample. */
    public static void noteGap(SpaceState space, Instant sampledAt) {
        long gap = Duration.between(space.getStatus().getSampledAt(), sampledAt).toMillis();
        if (gap > 0) {
            space.setEarlierGapMillis(space.getLastGapMillis());
            space.setLastGapMillis(gap);
        }
    }

    /** A cycle is judged when the next begins, since more of its files may come until then. */
    void afterImport(SystemState system, @Nullable ImportRhythm before, Instant now) {
        ImportRhythm rhythm = system.getImports();
        Lapses lapses = system.getLapses();
        if (rhythm == null || importMillis(system) == 0) {
            recheck(system, now);
        } else if (lapses == null
                || before == null
                || rhythm.getCycleSampledAt().isBefore(lapses.getAsOf())) {
            system.setLapses(new Lapses(rhythm.getCycleSampledAt(), rhythm.getCycleSampledAt(), 0, Map.of()));
            judge(system, now);
        } else if (!rhythm.getCycleSampledAt().equals(before.getCycleSampledAt())) {
            lapses.setAsOf(before.getCycleSampledAt());
            count(system, lapses, now);
        } else {
            recheck(system, now);
        }
    }

    /** After whatever may have brought spaces back, removed them, or ended the imports. */
    void recheck(SystemState system, Instant now) {
        Lapses lapses = system.getLapses();
        if (lapses != null && importMillis(system) == 0) {
            system.setLapses(null);
            judge(system, now);
        } else if (lapses != null && lapses.getSpaces() > 0) {
            count(system, lapses, now);
        }
    }

    Optional<Alert> firing(SystemState system, Instant now) {
        return policy.alerts().firing(rule(system, now), system.getStanding());
    }

    private void count(SystemState system, Lapses lapses, Instant now) {
        Map<String, Instant> examples = new HashMap<>();
        lapses.setSpaces(0);
        spaces.stream(Names.systemKey(system.getSystem()), space -> Names.spaceKey(space.getStatus()))
                .filter(space -> hasLapsed(space, lapses, importMillis(system)))
                .map(SpaceState::getStatus)
                .forEach(last -> {
                    lapses.setSpaces(lapses.getSpaces() + 1);
                    if (examples.size() < EXAMPLES) {
                        examples.putIfAbsent(last.getDatabase(), last.getSampledAt());
                    }
                });
        lapses.setExamples(examples);
        judge(system, now);
    }

    /** It has had three samples, and has missed three. A file may come more seldom than the others, so its own gaps count. */
    private static boolean hasLapsed(SpaceState space, Lapses lapses, long importMillis) {
        Instant last = space.getStatus().getSampledAt();
        long gap = Math.max(importMillis, Math.max(space.getLastGapMillis(), space.getEarlierGapMillis()));
        return space.getEarlierGapMillis() > 0
                && !space.getStatus().getIgnored()
                && !last.isBefore(lapses.getSince())
                && last.plusMillis(gap * 5 / 2).isBefore(lapses.getAsOf());
    }

    private void judge(SystemState system, Instant now) {
        policy.alerts().report(rule(system, now), system.getStanding(), out::alert, out::current);
    }

    private Rule rule(SystemState system, Instant now) {
        return new ImportLapsedRule(
                Subject.of(system.getSystem(), now),
                policy.of(system.getSystem()).ignore() ? null : system.getLapses());
    }

    /** The time between regular imports; 0 if they do not make the feed. */
    private static long importMillis(SystemState system) {
        return 1000L * new ImportFeed(system.getImports(), system.getFeeds().get(FeedNames.SPACE)).intervalSeconds();
    }
}
