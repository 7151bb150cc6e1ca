package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.AlertLifeCycle;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.schemas.text.Units;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One space at its worst, to be judged under other settings. It keeps a few figures, and not the sample's AMPs. */
public final class WhatIf {
    /**
     * Null leaves a setting as it is.
     *
     * @param unmoved the tables stay on the old AMPs
     */
    public record Change(
            @Nullable Integer amps,
            boolean unmoved,
            @Nullable Integer skewPercent,
            @Nullable Integer softLimitPercent) {
        public static final Change NONE = new Change(null, false, null, null);
    }

    /** The figures under a change, and the {@code space-limit} alert that they would raise. */
    public record Outcome(SpaceStatus status, Optional<Alert> alert) {}

    private static final SpaceStores NOTHING_KNOWN = SpaceStores.inMemory(new MemoryStore<>(), new MemoryStore<>());

    private final String system;
    private final Policy policy;
    private final SpaceSample settings;
    private final Spread worst;
    private final long median;

    public WhatIf(String system, SpaceSample sample, Policy policy) {
        this.system = system;
        this.policy = policy;
        List<Long> used = sample.getUsedBytes();
        List<Long> peaks = Objects.requireNonNullElse(sample.getPeakBytes(), used);
        List<Long> highest = IntStream.range(0, used.size())
                .mapToObj(i -> Math.max(used.get(i), peaks.get(i)))
                .toList();
        settings = new SpaceSample(
                sample.getDatabase(),
                sample.getKind(),
                sample.getSampledAt(),
                sample.getAmps(),
                sample.getLimitBytes(),
                sample.getProfileLimitBytes(),
                sample.getSkewPercent(),
                List.of(),
                null,
                null,
                sample.getHolder());
        Spread atPeaks = Spread.of(sample, highest);
        // Peaks that add up to more than the global limit cannot have come together: only the hottest counts then.
        boolean together = atPeaks.totalBytes() <= status(atPeaks, Change.NONE).getGlobalLimitBytes();
        int hottest = highest.indexOf(atPeaks.hottestBytes());
        List<Long> bytes = together
                ? highest
                : IntStream.range(0, used.size())
                        .mapToObj(i -> (i == hottest ? highest : used).get(i))
                        .toList();
        worst = Spread.of(sample, bytes);
        List<Long> sorted = bytes.stream().sorted().toList();
        median = (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }

    public int amps() {
        return worst.amps();
    }

    public Outcome under(Change change) {
        SpaceStatus status = status(spread(change), change);
        Thresholds thresholds = policy.of(system, status.getDatabase(), status.getKind());
        status.setIgnored(thresholds.ignore());
        Optional<Alert> alert = policy.alerts()
                .apply(
                        new SpaceLimitRule(SpaceRules.blank(status), thresholds, policy, NOTHING_KNOWN),
                        AlertLifeCycle.quiet());
        alert.ifPresent(found -> found.setSummary("What if: " + found.getSummary()));
        return new Outcome(status, alert);
    }

    /** What the hottest AMP holds above the median is taken to be one hash value, which no number of AMPs splits. */
    private Spread spread(Change change) {
        int amps = Objects.requireNonNullElse(change.amps(), worst.amps());
        if (change.unmoved() && amps < worst.amps()) {
            throw new BadUsage("tables cannot stay on " + worst.amps() + " AMPs when there are only " + amps);
        }
        long moved = worst.hottestBytes() - median + median * worst.amps() / amps;
        long even = (worst.totalBytes() + amps - 1) / amps;
        long hottest = change.unmoved() ? worst.hottestBytes() : Math.min(Math.max(moved, even), worst.totalBytes());
        if (hottest > Contract.MAX_AMP_BYTES) {
            throw new BadUsage(Quoted.of(settings.getDatabase()) + " would hold over "
                    + Units.bytes(Contract.MAX_AMP_BYTES) + " on one AMP");
        }
        return new Spread(amps, 0, worst.hottestAmp(), hottest, worst.totalBytes());
    }

    private SpaceStatus status(Spread spread, Change change) {
        return SpaceStatuses.of(
                system,
                settings,
                spread,
                Objects.requireNonNullElse(change.skewPercent(), settings.getSkewPercent()),
                Objects.requireNonNullElse(change.softLimitPercent(), policy.softLimitPercent(system)));
    }
}
