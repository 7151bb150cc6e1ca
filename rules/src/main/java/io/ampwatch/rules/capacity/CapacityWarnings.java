package io.ampwatch.rules.capacity;

import io.ampwatch.rules.alerts.AlertLifeCycle;
import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.EvaluatorOutput;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.history.Timelines;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.CapacityState;
import io.ampwatch.schemas.avro.HistoryBlock;
import io.ampwatch.schemas.avro.Series;
import io.ampwatch.schemas.avro.SeriesEnd;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.Standing;
import io.ampwatch.schemas.avro.Usage;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Raises and resolves the {@code capacity} warnings, from the history alone. The service and {@code check} both decide here. */
public record CapacityWarnings(Timelines days, Store<CapacityState> states, Policy policy, EvaluatorOutput out) {
    public static Subject subject(Series series, Instant at) {
        return series.getDatabase() == null
                ? Subject.of(series.getSystem(), at)
                : new Subject(series.getSystem(), series.getDatabase(), SpaceKind.PERM, null, at, true, false);
    }

    /** The warnings of a system and of its databases that fire, in their latest words. */
    public static List<Alert> firing(Store<CapacityState> states, String system) {
        return all(states, system).stream()
                .flatMap(state -> Stream.ofNullable(state.getAlert()))
                .toList();
    }

    public List<Alert> firing(Subject subject) {
        return Optional.ofNullable(states.get(subject.key())).map(CapacityState::getAlert).stream()
                .toList();
    }

    /** Notes new figures of perm, which undo a database's end. Returns true if they change a limit that is warned of. */
    public boolean take(HistoryBlock block) {
        CapacityState state = states.get(key(block.getSeries()));
        if (state == null) {
            return false;
        }
        if (state.getAlert() == null) {
            states.delete(key(block.getSeries()));
            return false;
        }
        return block.getPeriods().get(block.getPeriods().size() - 1).getLimitBytes() != state.getLimitBytes();
    }

    /** Resolves the warning of a database, or all of a system's, and raises none again until new figures come. */
    public void take(SeriesEnd end) {
        Series ended = end.getSeries();
        Stream<Series> each = ended.getDatabase() != null
                ? Stream.of(ended)
                : days.firstBlocks(Timelines.prefix(ended.getSystem(), SpaceKind.PERM))
                        .map(HistoryBlock::getSeries);
        each.forEach(series -> {
            end(series, end.getForgotten() ? Ending.FORGOTTEN : Ending.GONE, end.getAt());
            states.put(key(series), new CapacityState(series, AlertLifeCycle.quiet(), null, 0L, null));
        });
    }

    /** Reviews and judges a system in one go. */
    public void review(String system) {
        CapacityReview review = begin(system);
        review.advance(Integer.MAX_VALUE);
        judge(review);
    }

    /** Advance the review until it is done, and then {@link #judge} it. */
    public CapacityReview begin(String system) {
        return new CapacityReview(system, days, policy, CapacityReview.Present.UNKNOWN, this::hasEnded);
    }

    public void judge(CapacityReview review) {
        CapacityRemedies remedies = new CapacityRemedies(review.assessed());
        review.assessed().values().forEach(database -> judge(database, remedies));
        for (CapacityState state : all(states, review.system())) {
            String database = state.getSeries().getDatabase();
            // An end is remembered for as long as the database has a history.
            if (database != null
                    && !review.assessed().containsKey(Names.fold(database))
                    && (state.getAlert() != null
                            || review.inventory().find(Names.fold(database)).isEmpty())) {
                end(state.getSeries(), Ending.GONE, review.inventory().newest());
            }
        }
        Series whole = new Series(review.system(), null, SpaceKind.PERM, null, null);
        if (review.inventory().isWhole()) {
            judgeSystem(whole, review, remedies);
        } else if (!hasEnded(whole)) {
            end(whole, Ending.GONE, review.inventory().newest());
        }
    }

    private void judge(Assessment assessed, CapacityRemedies remedies) {
        Series series = assessed.database().series();
        Usage last = assessed.last();
        apply(
                series,
                assessed.outlook(),
                policy.of(series.getSystem(), assessed.database().name(), SpaceKind.PERM),
                new CapacityWording(
                        assessed.outlook().trend(),
                        last.getAt(),
                        last.getUsedBytes(),
                        last.getLimitBytes(),
                        0,
                        () -> remedies.forDatabase(assessed)));
    }

    private void judgeSystem(Series series, CapacityReview review, CapacityRemedies remedies) {
        CapacityReview.Whole whole = review.whole();
        SystemCapacity system = whole.capacity();
        apply(
                series,
                whole.outlook(),
                policy.of(series.getSystem()),
                new CapacityWording(
                        system.trend(),
                        review.inventory().newest(),
                        system.usedBytes(),
                        system.capacityBytes(),
                        Objects.requireNonNullElse(system.spoolReserveBytes(), 0L),
                        remedies::forSystem));
    }

    private void apply(Series series, Outlook outlook, Thresholds thresholds, CapacityWording words) {
        CapacityState before = states.get(key(series));
        if (before != null && before.getAlert() == null) {
            // It ended while the review was under way.
            return;
        }
        if (thresholds.ignore()) {
            end(series, Ending.IGNORED, words.at());
            return;
        }
        Standing standing = before == null ? AlertLifeCycle.quiet() : before.getStanding();
        CapacityRule rule = new CapacityRule(
                subject(series, words.at()),
                outlook,
                words.limitBytes(),
                thresholds.notice().warnDays(),
                words);
        policy.alerts().report(rule, standing, out::alert, out::current);
        Alert firing = policy.alerts().firing(rule, standing).orElse(null);
        if (firing != null) {
            RunOut runOut = outlook.trend().runOut();
            Instant fullAt = runOut == null ? null : runOut.fullAt();
            states.put(key(series), new CapacityState(series, standing, firing, words.limitBytes(), fullAt));
        } else if (before != null) {
            states.delete(key(series));
        }
    }

    private void end(Series series, Ending ending, Instant at) {
        CapacityState state = states.get(key(series));
        if (state != null) {
            policy.alerts()
                    .end(subject(state.getSeries(), at), state.getStanding(), ending)
                    .forEach(out::alert);
            states.delete(key(series));
        }
    }

    private boolean hasEnded(Series series) {
        CapacityState state = states.get(key(series));
        return state != null && state.getAlert() == null;
    }

    private static List<CapacityState> all(Store<CapacityState> states, String system) {
        return Stream.concat(
                        Stream.ofNullable(states.get(Names.fold(system))),
                        states.first(Names.systemKey(system), Integer.MAX_VALUE).stream())
                .toList();
    }

    private static String key(Series series) {
        return subject(series, Instant.EPOCH).key();
    }
}
