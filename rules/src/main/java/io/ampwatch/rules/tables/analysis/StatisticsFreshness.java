package io.ampwatch.rules.tables.analysis;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.Point;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.StatisticsState;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.contract.TableContract;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Where a table's statistics stand, by all that is known of the table. */
public final class StatisticsFreshness {
    /** A table counts as staging for so long after it was emptied, which allows for a weekly reload. */
    private static final Duration HABIT = Duration.ofDays(8);

    /** A table that loses all its rows more slowly than this keeps a rolling window, and is no staging table. */
    private static final Duration SLOWEST_TURNOVER = Duration.ofDays(14);

    /** The statistic that the table has moved furthest from. */
    public record Worst(Statistic statistic, TableChange change) {}

    private final TableState state;
    private final Thresholds thresholds;
    private final Instant now;
    private final Optional<Worst> worst;
    private final List<String> reasons;

    public StatisticsFreshness(TableState state, Thresholds thresholds) {
        this.state = state;
        this.thresholds = thresholds;
        now = state.getStatus().getSampledAt();
        worst = state.getStatistics().stream()
                .flatMap(statistic -> changes(statistic).map(change -> new Worst(statistic, change)))
                .max(Comparator.comparing(Worst::change, TableChange.byWeight(thresholds)));
        reasons = findReasons();
    }

    static boolean isSampled(Statistic statistic) {
        return statistic.getSamplePercent() > 0 && statistic.getSamplePercent() < 100;
    }

    public List<String> reasons() {
        return reasons;
    }

    public Optional<Worst> worst() {
        return worst;
    }

    public Optional<Statistic> oldest() {
        return state.getStatistics().stream().findFirst();
    }

    public Optional<Statistic> invalid() {
        return state.getStatistics().stream().filter(one -> !one.getValid()).findFirst();
    }

    public Optional<Statistic> sampled() {
        return state.getStatistics().stream()
                .filter(StatisticsFreshness::isSampled)
                .findFirst();
    }

    public StatisticsState state() {
        if (state.getStatistics().isEmpty()) {
            return state.getStatisticsAt() == null ? StatisticsState.UNKNOWN : StatisticsState.MISSING;
        }
        return reasons.isEmpty() ? StatisticsState.FRESH : StatisticsState.STALE;
    }

    boolean isLarge() {
        return TableSizes.usedBytes(state).orElse(0L) > thresholds.statistics().smallTableMb() * 1_000_000L;
    }

    long knownRows() {
        return new TimeSeries(state.getRows()).latest().map(Point::getValue).orElse(0L);
    }

    public boolean isStaging() {
        Instant emptiedAt = state.getEmptiedAt();
        return thresholds.statistics().staging()
                || (emptiedAt != null && now.isBefore(emptiedAt.plus(HABIT)))
                || turnsOver();
    }

    private List<String> findReasons() {
        if (state.getStatistics().isEmpty()) {
            return state.getStatisticsAt() != null && isLarge() ? List.of("missing") : List.of();
        }
        boolean changed =
                worst.filter(found -> found.change().exceeds(thresholds)).isPresent();
        boolean matters = matters();
        List<String> found = new ArrayList<>();
        if (changed) {
            found.add("changed");
        } else if (matters && oldest().filter(this::isAged).isPresent()) {
            found.add("aged");
        }
        if ((changed || matters) && invalid().isPresent()) {
            found.add("invalid");
        }
        return found;
    }

    /** A table of which neither rows nor size are known may be large. */
    private boolean matters() {
        return isLarge()
                || knownRows() > thresholds.statistics().changedRows()
                || (state.getRows().isEmpty() && state.getBytes().isEmpty());
    }

    private Stream<TableChange> changes(Statistic statistic) {
        long moment = statistic.getCollectedAt().toEpochMilli();
        if (!TableContract.hasRowCount(statistic)) {
            // Counted changes mean something only against a row count, for which the latest stands in.
            return Stream.concat(
                    TableChange.inCounters(state, moment, knownRows(), false)
                            .filter(change -> knownRows() > 0)
                            .stream(),
                    TableChange.inSize(state, moment, knownRows(), true, thresholds).stream());
        }
        long rows = statistic.getRows();
        // A collection that found other rows than were known followed a load, which an earlier size does not show.
        boolean afterLoad = new TimeSeries(state.getRows())
                .lastBefore(moment)
                .filter(known -> Math.abs(known.getValue() - rows) * 100.0
                        > rows * (thresholds.statistics().changedPercent() / 2.0))
                .isPresent();
        return Stream.of(
                        TableChange.inRowCount(state, moment, rows),
                        TableChange.inCounters(state, moment, rows, false),
                        TableChange.inSize(state, moment, rows, !afterLoad, thresholds))
                .flatMap(Optional::stream);
    }

    /** Statistics age only over time in which no row count, counter or size was read that would have shown a change. */
    private boolean isAged(Statistic statistic) {
        long moment = statistic.getCollectedAt().toEpochMilli();
        long end = now.toEpochMilli();
        long counted = TableContract.hasRowCount(statistic)
                ? requireNonNullElse(state.getRowsCountedAt(), Instant.EPOCH).toEpochMilli()
                : 0;
        return LongStream.of(
                        end - Math.max(moment, counted),
                        new TimeSeries(state.getChanges()).unwatched(moment, end),
                        new TimeSeries(state.getBytes()).unwatched(moment, end))
                .allMatch(unwatched -> unwatched
                        > Duration.ofDays(thresholds.statistics().agedDays()).toMillis());
    }

    /** The counters show all rows deleted and put back, at a staging table's pace. */
    private boolean turnsOver() {
        ChangeCounters counters = state.getCounters();
        if (counters == null || counters.getSince() == null || knownRows() == 0) {
            return false;
        }
        double periods = (double) Duration.between(counters.getSince(), now).toMillis() / SLOWEST_TURNOVER.toMillis();
        return Math.min(counters.getDeleted(), counters.getInserted()) >= 0.9 * knownRows() * Math.max(1, periods);
    }
}
