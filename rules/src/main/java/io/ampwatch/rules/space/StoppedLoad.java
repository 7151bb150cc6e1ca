package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Finding.Level;
import io.ampwatch.rules.limits.Limit;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.Collections;
import java.util.List;

/**
 * The reason {@code no-room}. Teradata refuses the whole write that would pass a limit, so a load that has failed leaves
 * its space just short of the limit. That shows as next to no room, or as a jump into the last 2%.
 */
final class StoppedLoad {
    private static final int JUMP_PERCENT = 2;

    private StoppedLoad() {}

    /** It holds for as long as use stays in the last 2%. A higher threshold of the space's own moves that line up. */
    static Finding finding(SpaceStatus before, SpaceStatus space, Thresholds.Fill thresholds) {
        SpaceLimits limits = SpaceLimits.of(space);
        int percent = Math.max(Limit.ALMOST_PERCENT, thresholds.firstPercent());
        boolean comparable = before.getMissingAmps() == 0 && before.getAmps() == space.getAmps();
        SpaceStatus from = comparable ? before : space;
        Level level = Collections.min(List.of(
                level(from.getHottestAmpBytes(), space.getHottestAmpBytes(), limits.ampHard(), percent),
                level(from.getUsedBytes(), space.getUsedBytes(), limits.globalHard(), percent)));
        boolean atLimit = limits.ampHard().reachedBy(space.getHottestAmpBytes())
                || limits.globalHard().reachedBy(space.getUsedBytes());
        return new Finding(
                "no-room",
                Severity.CRITICAL,
                atLimit ? Level.CLOSE : level,
                limits.ampHard().approximately(),
                percent,
                1);
    }

    private static Level level(long before, long now, Limit limit, int percent) {
        boolean close = limit.percent(percent).reachedBy(now);
        boolean stopped = limit.isUsedUpBy(now) || limit.percent(JUMP_PERCENT).reachedBy(now - before);
        return Level.of(close && stopped, close);
    }
}
