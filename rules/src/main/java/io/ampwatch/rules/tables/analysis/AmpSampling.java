package io.ampwatch.rules.tables.analysis;

import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Point;
import io.ampwatch.schemas.avro.SampleLife;
import io.ampwatch.schemas.avro.SampleState;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.StatisticsState;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What random AMP samples make of a table: how far they can miss, and where its latest one stands. */
public final class AmpSampling {
    /** How long a parsing engine's dictionary cache keeps a sample at most. */
    private static final Duration LIFE = Duration.ofHours(4);

    private static final double BAD_MISS = 0.5;

    private final TableState state;
    private final Thresholds thresholds;
    private final StatisticsFreshness freshness;

    public AmpSampling(TableState state, Thresholds thresholds, StatisticsFreshness freshness) {
        this.state = state;
        this.thresholds = thresholds;
        this.freshness = freshness;
    }

    public static Instant expiry(SampleLife life) {
        return life.getTakenAt().plus(LIFE);
    }

    /** The estimate from an AMP with these bytes, over the truth. */
    public static double estimate(TableSize size, long ampBytes) {
        return size.getUsedBytes() == 0 ? 1 : (double) (ampBytes * size.getAmps()) / size.getUsedBytes();
    }

    /** Whether a one-AMP sample can miss by half or more. Every AMP of a small table is little but its header. */
    public boolean isSkewed() {
        return freshness.isLarge() && (low() <= 1 - BAD_MISS || high() >= 1 + BAD_MISS);
    }

    /** Whether the latest sample is in use and read all of the table's AMPs. */
    public boolean readAllAmps() {
        return alive().filter(this::readAllAmps).isPresent();
    }

    /** Whether the optimizer relies on samples of a table that matters: it lacks statistics or counters, or a sample is in use. */
    public boolean leans() {
        TableSize size = state.getSize();
        boolean matters = size == null
                ? alive().filter(life -> life.getSample().getEstimatedRows()
                                        > thresholds.statistics().changedRows())
                                .isPresent()
                        || freshness.knownRows() > thresholds.statistics().changedRows()
                : freshness.isLarge() && !size.getAllAmpSampled();
        boolean unaided = state.getStatistics().isEmpty() || state.getCounters() == null;
        return matters && (lacksStatistics() || isUncounted() || (alive().isPresent() && unaided));
    }

    public boolean lacksStatistics() {
        return freshness.state() == StatisticsState.MISSING;
    }

    public boolean isUncounted() {
        Instant said = state.getUncountedAt();
        return said != null
                && new TimeSeries(state.getChanges())
                        .latestFrom(said.toEpochMilli())
                        .isEmpty();
    }

    public @Nullable SampleState state() {
        SampleLife life = state.getSample();
        if (life == null) {
            return null;
        }
        if (isSpoiled(life)) {
            return SampleState.SPOILED;
        }
        if (life.getExpired()) {
            return SampleState.EXPIRED;
        }
        return change().isPresent() ? SampleState.OUTDATED : SampleState.FRESH;
    }

    /** The change that has outdated a sample that is still in use. */
    public Optional<TableChange> change() {
        return alive().stream()
                .flatMap(this::changes)
                .filter(change -> change.exceeds(thresholds))
                .max(TableChange.byWeight(thresholds));
    }

    private Stream<TableChange> changes(SampleLife life) {
        long moment = life.getTakenAt().toEpochMilli();
        long estimate = life.getSample().getEstimatedRows();
        long rows = rowsThen(life);
        return Stream.of(
                        TableChange.inRowCount(state, moment, rows),
                        TableChange.inCounters(state, moment, estimate, true),
                        TableChange.inSize(state, moment, estimate, true, thresholds))
                .flatMap(Optional::stream);
    }

    /** The rows when the sample was taken. Without a count from then, it is the plausible number that is nearest to today's. */
    private long rowsThen(SampleLife life) {
        TimeSeries rows = new TimeSeries(state.getRows());
        long moment = life.getTakenAt().toEpochMilli();
        double estimate = (double) life.getSample().getEstimatedRows();
        double fewest = readAllAmps(life) ? estimate : estimate / high();
        double most = readAllAmps(life) ? estimate : Math.max(1, estimate) / low();
        return rows.baseline(moment, true)
                .filter(point -> point.getAt() <= moment)
                .map(Point::getValue)
                .orElse((long) Math.max(fewest, Math.min(most, (double) freshness.knownRows())));
    }

    private boolean readAllAmps(SampleLife life) {
        return state.getSize() != null
                && life.getSample().getAmps() >= state.getSize().getAmps();
    }

    private Optional<SampleLife> alive() {
        return Optional.ofNullable(state.getSample()).filter(life -> !life.getExpired() && !isSpoiled(life));
    }

    /** A collection drops the table's entry from the dictionary cache too. */
    private boolean isSpoiled(SampleLife life) {
        return Stream.concat(
                        Stream.ofNullable(state.getSpoiledAt()),
                        state.getStatistics().stream().map(Statistic::getCollectedAt))
                .anyMatch(time -> time.isAfter(life.getTakenAt()) && time.isBefore(expiry(life)));
    }

    private double low() {
        TableSize size = state.getSize();
        return size == null ? 1 : estimate(size, size.getSmallestAmpBytes());
    }

    private double high() {
        TableSize size = state.getSize();
        return size == null ? 1 : estimate(size, size.getHottestAmpBytes());
    }
}
