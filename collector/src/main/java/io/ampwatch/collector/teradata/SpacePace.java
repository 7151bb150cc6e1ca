package io.ampwatch.collector.teradata;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** When to read all spaces, and when just the watch list. That takes at most half of the time, so all are read too. */
final class SpacePace {
    private final Cost ofAll = new Cost();
    private final Cost ofWatchList = new Cost();
    private Duration sinceAll = Duration.ZERO;
    private boolean allIsDue = true;

    boolean allIsDue() {
        return allIsDue;
    }

    Duration nextCost() {
        return (allIsDue ? ofAll : ofWatchList).usual();
    }

    /** Notes the round that was due, and gives the interval to the next. */
    Duration after(Duration cost, double share, Duration shortest) {
        (allIsDue ? ofAll : ofWatchList).add(cost);
        Duration interval = ofWatchList.interval(share / 2, shortest);
        Duration allAlone = ofAll.interval(share, shortest);
        if (allAlone.compareTo(interval) <= 0) {
            allIsDue = true;
            return allAlone;
        }
        // A round that outlasts the interval still leaves the next one its turn.
        sinceAll = (allIsDue ? Duration.ZERO : sinceAll).plus(Collections.max(List.of(interval, cost)));
        allIsDue = sinceAll.compareTo(ofAll.interval(share - ofWatchList.share(interval), shortest)) >= 0;
        return interval;
    }
}
