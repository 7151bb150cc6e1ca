package io.ampwatch.rules.forecast;

import io.ampwatch.schemas.avro.Climb;
import java.time.Duration;
import java.util.List;

/**
 * The climbs that a figure has made and survived. They are kept as sizes, not as levels or times of day, so that a
 * load is known again when it starts late, and is not excused when it starts from a fuller space.
 */
record Routine(List<Climb> climbs) {
    /** How far back a climb is measured, the most that one entry covers, and how old it must be to count. */
    static final long HALF_DAY = Duration.ofHours(12).toMillis();

    /** A weekly load may skip a week and still be known. */
    private static final long MEMORY = Duration.ofDays(15).toMillis();

    /** A climb that would end within this share of its size from the limit is not safe. */
    private static final double CLEARANCE = 0.03;

    void note(long now, double rise) {
        climbs.removeIf(climb -> now - climb.getAt() > MEMORY);
        int last = climbs.size() - 1;
        if (last < 0 || climbs.get(last).getAt() / HALF_DAY != now / HALF_DAY) {
            climbs.add(new Climb(now, (float) rise));
        } else if (rise > climbs.get(last).getBytes()) {
            climbs.set(last, new Climb(now, (float) rise));
        }
    }

    /** The present climb ended at the limit, so it must not excuse the next. */
    void forgetLatest(long now) {
        climbs.removeIf(climb -> now - climb.getAt() < HALF_DAY);
    }

    /** Whether a known climb is as large as the present one, give or take, and would end within the headroom. */
    boolean explains(long now, double rise, double headroom, double leeway) {
        return climbs.stream()
                .filter(climb -> now - climb.getAt() >= HALF_DAY && now - climb.getAt() <= MEMORY)
                .anyMatch(climb -> rise <= climb.getBytes() * (1 + leeway)
                        && climb.getBytes() * (1 + CLEARANCE) < rise + headroom);
    }
}
