package io.ampwatch.rules.space;

import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.space.WhatIf.Change;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.schemas.text.Units;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** One space at its worst, to be judged under other settings. It keeps a few figures, and not the sample's AMPs. */
final class WhatIfSpace {
    private final String system;
    private final Policy policy;
    private final SpaceSample settings;
    private final Spread worst;
    private final long median;

    WhatIfSpace(String system, SpaceSample sample, Policy policy) {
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

    /** The sample without its AMPs' figures. */
    SpaceSample settings() {
        return settings;
    }

    /** Its state under a change, before any rule has judged it. */
    SpaceState under(Change change) {
        SpaceState state = SpaceRules.blank(status(spread(change), change));
        state.setSkewUnknown(change.skewPercent() == null && settings.getSkewPercent() == Contract.UNKNOWN_SKEW);
        return state;
    }

    /** On more AMPs, unmoved is never the better case. But spool is no table: each query writes it afresh. */
    private boolean staysUnmoved(Change change, int amps) {
        return switch (change.placement()) {
            case MOVED -> false;
            case UNMOVED -> true;
            case WORSE -> amps >= worst.amps() && settings.getKind() != SpaceKind.SPOOL;
        };
    }

    /** What the hottest AMP holds above the median is taken to be one hash value, which no number of AMPs splits. */
    private Spread spread(Change change) {
        int amps = Objects.requireNonNullElse(change.amps(), worst.amps());
        boolean unmoved = staysUnmoved(change, amps);
        if (unmoved && amps < worst.amps()) {
            throw new BadUsage("tables cannot stay on " + worst.amps() + " AMPs when there are only " + amps);
        }
        long moved = worst.hottestBytes() - median + median * worst.amps() / amps;
        long even = (worst.totalBytes() + amps - 1) / amps;
        long hottest = unmoved ? worst.hottestBytes() : Math.min(Math.max(moved, even), worst.totalBytes());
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
