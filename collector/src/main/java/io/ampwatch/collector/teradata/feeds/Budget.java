package io.ampwatch.collector.teradata.feeds;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The share of time that a system may spend in AmpWatch's queries. The space feed gets what the others leave. */
public final class Budget {
    /** There are six other feeds, so space keeps at least four tenths. */
    public static final double MOST_FOR_ONE = 0.1;

    private final double share;
    private final Map<Feed, RoundCost> costs = new HashMap<>();
    private final Map<Feed, Double> taken = new HashMap<>();

    public Budget(int percent) {
        share = percent / 100.0;
    }

    /** Notes what a feed's latest round cost, and gives the interval at which the feed keeps to its share. */
    synchronized Duration interval(Feed feed, Duration latest, Duration shortest) {
        RoundCost cost = costs.computeIfAbsent(feed, first -> new RoundCost());
        cost.add(latest);
        Duration interval = cost.interval(share * MOST_FOR_ONE, shortest);
        taken.put(feed, cost.share(interval));
        return interval;
    }

    synchronized double leftForSpace() {
        return share - taken.values().stream().mapToDouble(part -> part).sum();
    }
}
