package io.ampwatch.rules.forecast;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Growth that went on through each part of a window that ends now. A one-off step lies in one part and so is no
 * growth, while batches are growth in any window that has one in each part.
 *
 * @param parts three, or two for a pair of batches
 * @param part the length of a part, in milliseconds
 * @param length how long the growth was seen for, in milliseconds
 * @param rate bytes per millisecond
 */
record Growth(int parts, long part, long length, double rate) {
    /** Queries and small inserts climb steeply for a few minutes all the time. */
    static final long SHORTEST_THIRD = Duration.ofSeconds(200).toMillis();

    /** A load takes no longer than this. Growth that goes on is a trend, which only a purge ends. */
    static final long LONGEST_CLIMB = Duration.ofHours(12).toMillis();

    /** Work tables and spool come and go within this time. */
    private static final long LONGEST_BURST = Duration.ofMinutes(30).toMillis();

    /** Two rises closer than this may be one insert that a sample cut in two; further apart, two unrelated ones. */
    private static final long SHORTEST_HALF = Duration.ofMinutes(8).toMillis();

    private static final long LONGEST_HALF = Duration.ofHours(1).toMillis();

    /** In multiples of the jitter, which is the mean fall over a few minutes: about 0.56 standard deviations of the noise. */
    private static final double BEYOND_NOISE = 8;

    /** A last third that is faster than the one before by more than this holds a step, not a quickening load. */
    private static final double QUICKENING = 3;

    /** A third that is slower than the median by more than this did not take part in the growth. */
    private static final double UNEVENNESS = 4;

    /** Two batches make a pair if neither is larger than the other by more than this. */
    private static final double LIKENESS = 2;

    /** Compares highs, so that neither noise nor the phase of a cycle passes for growth. */
    private record Rise(double bytes, long millis) {
        double rate() {
            return bytes / millis;
        }
    }

    /** Shortest window first. */
    static List<Growth> in(History history, double jitter) {
        double noise = BEYOND_NOISE * jitter;
        List<Growth> found = new ArrayList<>();
        for (int end = 1; end < history.size(); end++) {
            long part = history.age(end);
            List<Rise> rises = rises(history, end, noise);
            double rate = rises.size() == 3 && part >= SHORTEST_THIRD ? ofThirds(rises, noise) : 0;
            if (rate > 0) {
                long seen = rises.get(0).millis()
                        + rises.get(1).millis()
                        + rises.get(2).millis();
                found.add(new Growth(3, part, Math.min(3 * part, seen), rate));
            } else if (rises.size() >= 2 && part >= SHORTEST_HALF && part <= LONGEST_HALF && isPair(rises, noise)) {
                found.add(new Growth(2, part, 2 * part, rises.get(0).rate()));
            }
        }
        found.removeIf(growth -> growth.isBurst() && growth.isOver(history, jitter));
        return found;
    }

    boolean isClimb() {
        return length <= LONGEST_CLIMB;
    }

    /** Whether it is still so young that it may turn out to be a burst. */
    boolean isBurst() {
        return length <= LONGEST_BURST;
    }

    /** How far ahead it is believed: a pair for one more batch, a climb for as long again, a trend for twice that. */
    long reach(long notice) {
        return parts == 2 ? part : Math.max(notice, (isClimb() ? 1 : 2) * length);
    }

    /** Whether the latest sample has fallen from the high of the last part. */
    private boolean isOver(History history, double jitter) {
        return history.high(0, history.after(0, part)) - history.level() > jitter;
    }

    /**
     * The rises of up to three parts, latest first. They end at a part that did not rise, or whose rise has been lost since.
     * Spikes that happen to get higher are no growth, so all of the last part must stand above where the others began.
     */
    private static List<Rise> rises(History history, int firstEnd, double noise) {
        List<Rise> rises = new ArrayList<>(3);
        int start = 0;
        int end = firstEnd;
        while (rises.size() < 3 && end < history.size()) {
            int next = history.after(end, (rises.size() + 2) * history.age(firstEnd));
            double earlier = history.high(end, next);
            double bytes = history.high(start, end) - earlier;
            boolean lost = rises.isEmpty() ? history.level() < earlier - noise : history.low(0, firstEnd) < earlier;
            if (bytes <= 0 || lost) {
                break;
            }
            rises.add(new Rise(bytes, history.age(end) - history.age(start)));
            start = end;
            end = next;
        }
        return rises;
    }

    /** The median rate, or the latest of a load that quickens; 0 if the rises are no steady growth. */
    private static double ofThirds(List<Rise> rises, double noise) {
        double[] bytes = {
            rises.get(0).bytes(), rises.get(1).bytes(), rises.get(2).bytes()
        };
        double[] rates = {rises.get(0).rate(), rises.get(1).rate(), rises.get(2).rate()};
        double latest = rates[0] <= QUICKENING * rates[1] ? rates[0] : 0;
        Arrays.sort(bytes);
        Arrays.sort(rates);
        return bytes[0] + bytes[1] > noise && rates[0] * UNEVENNESS >= rates[1] ? Math.max(rates[1], latest) : 0;
    }

    private static boolean isPair(List<Rise> rises, double noise) {
        double smaller = Math.min(rises.get(0).bytes(), rises.get(1).bytes());
        return smaller > noise
                && smaller * LIKENESS
                        >= Math.max(rises.get(0).bytes(), rises.get(1).bytes());
    }
}
