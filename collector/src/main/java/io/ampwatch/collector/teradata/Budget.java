package io.ampwatch.collector.teradata;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The share of the time that one system may spend in AmpWatch's queries. Space has all that the other feeds leave. */
final class Budget {
    /** There are six other feeds, so space keeps at least four tenths. */
    static final double MOST_FOR_ONE = 0.1;

    private final double share;
    private final Map<String, Cost> costs = new HashMap<>();
    private final Map<String, Double> taken = new HashMap<>();

    Budget(int percent) {
        share = percent / 100.0;
    }

    synchronized Duration interval(String feed, Duration latest, Duration shortest) {
        Cost cost = costs.computeIfAbsent(feed, name -> new Cost());
        cost.add(latest);
        Duration interval = cost.interval(share * MOST_FOR_ONE, shortest);
        taken.put(feed, cost.share(interval));
        return interval;
    }

    synchronized double leftForSpace() {
        return share - taken.values().stream().mapToDouble(part -> part).sum();
    }
}
