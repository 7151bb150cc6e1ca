package io.ampwatch.collector.teradata.feeds;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What a round usually takes. It is the median of the last three, so that one slow round does not count. */
final class RoundCost {
    private final Deque<Duration> latest = new ArrayDeque<>(List.of(Duration.ZERO));

    void add(Duration cost) {
        latest.add(cost);
        if (latest.size() > 3) {
            latest.remove();
        }
    }

    Duration usual() {
        return latest.stream().sorted().toList().get((latest.size() - 1) / 2);
    }

    /** The interval at which the rounds take no more than this share of the time. */
    Duration interval(double share, Duration shortest) {
        return Duration.ofMillis(Math.max(shortest.toMillis(), (long) Math.ceil(usual().toMillis() / share)));
    }

    double share(Duration interval) {
        return (double) usual().toMillis() / interval.toMillis();
    }
}
