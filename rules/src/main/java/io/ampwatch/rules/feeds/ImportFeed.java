package io.ampwatch.rules.feeds;

import io.ampwatch.rules.evaluation.Ahead;
import io.ampwatch.schemas.avro.ImportRhythm;
import io.ampwatch.schemas.avro.Pulse;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Turns regular imports into a live feed, whose silence raises an alert. The feed begins with an import that states
 * its interval, or with the third import of fresh data at about even intervals. docs/importing.md has the rules.
 *
 * @param rhythm how imports have come so far; null before the first
 * @param pulse the feed's latest sign of life; null while it is not live
 */
public record ImportFeed(
        @Nullable ImportRhythm rhythm, @Nullable Pulse pulse) {
    private static final Duration FRESH = Duration.ofMinutes(5);

    /** Two gaps are about even if the longer is at most half as long again, plus the jitter of starting a process. */
    private static final long JITTER_MILLIS = 2000;

    /**
     * The newest round of one import.
     *
     * @param latest whether some of it was judged, and the service has no later round
     * @param whole whether it holds the whole system
     * @param previousAt the latest time at which anything in it had been read before; null if all of it is new
     * @param writtenAt that of ImportEnd
     */
    public record Round(
            Instant sampledAt,
            boolean latest,
            boolean whole,
            @Nullable Instant previousAt,
            @Nullable Instant writtenAt) {}

    /** The stated interval is that of ImportEnd. */
    public ImportFeed after(Round round, @Nullable Integer statedSeconds, Instant arrival) {
        if (isPolled(round, arrival)) {
            return this;
        }
        if (rhythm != null && round.latest() && Ahead.yields(rhythm.getSampledAt(), round.sampledAt(), arrival)) {
            return new ImportFeed(null, pulse).after(round, statedSeconds, arrival);
        }
        return afterInOrder(round, statedSeconds, arrival);
    }

    private ImportFeed afterInOrder(Round round, @Nullable Integer statedSeconds, Instant arrival) {
        if (statedSeconds != null && statedSeconds == 0) {
            return afterLastImport(round);
        }
        if (!round.latest()
                || isStale(round)
                || (rhythm != null && !round.sampledAt().isAfter(rhythm.getSampledAt()))) {
            return statedSeconds == null ? this : withInterval(statedSeconds, round, arrival);
        }
        ImportRhythm next = nextRhythm(round, arrival);
        next.setWrittenAt(Instants.later(rhythm == null ? null : rhythm.getWrittenAt(), round.writtenAt()));
        int seconds = statedSeconds == null ? learnedSeconds(next) : statedSeconds;
        return new ImportFeed(next, seconds == 0 ? pulse : new Pulse(seconds, round.sampledAt(), arrival, true));
    }

    /**
     * Whether a live feed has been sent old files again, whose rows have no time and so look new. The files may come from
     * a machine with another clock, so they must also be no newer than those of an earlier import.
     */
    public boolean isStale(Round round) {
        Instant written = round.writtenAt();
        Instant newest = rhythm == null ? null : rhythm.getWrittenAt();
        Instant previous = round.previousAt();
        return intervalSeconds() > 0
                && written != null
                && newest != null
                && previous != null
                && !written.isAfter(newest)
                && written.isBefore(previous)
                && written.plus(FRESH).isBefore(round.sampledAt());
    }

    /** The seconds until the next import is due; 0 if none is expected. */
    public int intervalSeconds() {
        return pulse != null && pulse.getImported() ? pulse.getIntervalSeconds() : 0;
    }

    /** Imports take over from a collector only once it is silent, and only if they hold all that it watched. */
    private boolean isPolled(Round round, Instant arrival) {
        return pulse != null && !pulse.getImported() && !(round.whole() && WatchedFeed.isSilent(pulse, arrival));
    }

    /** History does not end the feed. The rhythm is kept, so a schedule that goes on revives it with its next import. */
    private ImportFeed afterLastImport(Round round) {
        boolean history = rhythm != null && round.sampledAt().isBefore(rhythm.getSampledAt());
        return history || intervalSeconds() == 0 ? this : new ImportFeed(rhythm, null);
    }

    /** Old or repeated data can state the interval, but it is no sign of life. */
    private ImportFeed withInterval(int seconds, Round round, Instant arrival) {
        return new ImportFeed(
                rhythm,
                pulse == null
                        ? new Pulse(seconds, round.sampledAt(), arrival, true)
                        : new Pulse(seconds, pulse.getSampledAt(), pulse.getArrival(), true));
    }

    /** An import that repeats nothing of the present cycle is one more file of that cycle. */
    private ImportRhythm nextRhythm(Round round, Instant arrival) {
        Instant at = round.sampledAt();
        if (rhythm == null) {
            return new ImportRhythm(at, at, arrival, 0L, 0L, null);
        }
        Instant previous = round.previousAt();
        if (previous == null || previous.isBefore(rhythm.getCycleSampledAt())) {
            return ImportRhythm.newBuilder(rhythm).setSampledAt(at).build();
        }
        long gap = isFresh(rhythm, at, arrival) ? millis(rhythm.getCycleArrival(), arrival) : 0;
        boolean even = gap > 0 && rhythm.getGapMillis() > 0 && isAbout(gap, rhythm.getGapMillis());
        return new ImportRhythm(at, at, arrival, gap, gap + (even ? rhythm.getEvenMillis() : 0), null);
    }

    /** A new rhythm must outlast the interval in force, so that a few imports by hand do not shorten it. */
    private int learnedSeconds(ImportRhythm next) {
        boolean regular =
                next.getEvenMillis() > next.getGapMillis() && next.getEvenMillis() >= 1000L * intervalSeconds();
        return regular ? (int) Math.max(1, Math.round(next.getGapMillis() / 1000.0)) : intervalSeconds();
    }

    /** Fresh data is minutes old, or moves on as the clock does. History that is imported in parts does neither. */
    private static boolean isFresh(ImportRhythm before, Instant sampledAt, Instant arrival) {
        boolean recent =
                !before.getCycleArrival().isAfter(before.getCycleSampledAt().plus(FRESH))
                        && !arrival.isAfter(sampledAt.plus(FRESH));
        return recent
                || isAbout(millis(before.getCycleSampledAt(), sampledAt), millis(before.getCycleArrival(), arrival));
    }

    private static boolean isAbout(long one, long other) {
        return Math.max(one, other) <= 1.5 * Math.min(one, other) + JITTER_MILLIS;
    }

    private static long millis(Instant from, Instant to) {
        return Duration.between(from, to).toMillis();
    }
}
