package io.ampwatch.collector.teradata;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What a round usually takes: the middle of the last three, so that neither a cold start nor one slow moment counts. */
final class Cost {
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

    /** The interval at which it takes no more than a share of the time. */
    Duration interval(double share, Duration shortest) {
        return Duration.ofMillis(Math.max(shortest.toMillis(), (long) Math.ceil(usual().toMillis() / share)));
    }

    double share(Duration interval) {
        return (double) usual().toMillis() / interval.toMillis();
    }
}
