package io.ampwatch.collector.teradata.feeds;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Decides whether a round reads all spaces or only the watch list, which holds those most likely to fill. The watch
 * list gets at most half of the budget, so that all spaces get their turn too.
 */
final class SpaceSchedule {
    private final RoundCost ofAll = new RoundCost();
    private final RoundCost ofWatchList = new RoundCost();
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
