package io.ampwatch.rules;

import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** The second step of a remedy: the SKEW or the limit that clears the limit reasons, and its undo. */
final class MoreRoom {
    /** After the change, present use is at most this share of the soft limits, and so of the hard ones. */
    private static final int TARGET_PERCENT = 80;

    private static final MathContext TWO_DIGITS_UP = new MathContext(2, RoundingMode.CEILING);

    private MoreRoom() {}

    static String sql(SpaceStatus space, Cause cause) {
        SpaceLimits now = SpaceLimits.of(space);
        boolean bySkew = cause == Cause.SKEW && !space.getProfileLimit();
        SpaceLimits then = bySkew ? moreSkew(space, now) : higherLimit(space, now);
        if (then.equals(now)) {
            return "-- There is room again, so no change is needed.\n";
        }
        return "-- " + advice(space, bySkew) + "\n" + modify(space, then) + "\n-- Undo: " + modify(space, now) + "\n";
    }

    private static SpaceLimits moreSkew(SpaceStatus space, SpaceLimits now) {
        BigDecimal skew = needed(tiedUp(space), now.limitBytes())
                .subtract(BigDecimal.valueOf(100))
                .round(TWO_DIGITS_UP);
        int percent = Math.toIntExact(within(skew, now.skewPercent(), Contract.UNLIMITED_SKEW));
        return new SpaceLimits(now.limitBytes(), now.amps(), percent, now.softLimitPercent());
    }

    private static SpaceLimits higherLimit(SpaceStatus space, SpaceLimits now) {
        BigDecimal forTotal = needed(space.getUsedBytes(), 100);
        BigDecimal forHottest = now.unlimitedSkew() ? forTotal : needed(tiedUp(space), 100 + now.skewPercent());
        long limit = within(forTotal.max(forHottest).round(TWO_DIGITS_UP), now.limitBytes(), Long.MAX_VALUE);
        return new SpaceLimits(limit, now.amps(), now.skewPercent(), now.softLimitPercent());
    }

    /** The least whole x for which {@code bytes} is within the target share of x * {@code factor} / 100. */
    private static BigDecimal needed(long bytes, long factor) {
        return BigDecimal.valueOf(bytes)
                .multiply(BigDecimal.valueOf(100 * 100))
                .divide(BigDecimal.valueOf(factor).multiply(BigDecimal.valueOf(TARGET_PERCENT)), 0, RoundingMode.UP);
    }

    private static long tiedUp(SpaceStatus space) {
        return space.getHottestAmpBytes() * space.getAmps();
    }

    private static long within(BigDecimal value, long lowest, long highest) {
        return value.max(BigDecimal.valueOf(lowest))
                .min(BigDecimal.valueOf(highest))
                .longValue();
    }

    private static String advice(SpaceStatus space, boolean bySkew) {
        if (space.getProfileLimit()) {
            return "A profile sets the limit. Put in its name from DBC.UsersV; this changes all of its members.";
        }
        String change = bySkew ? "Let the hottest AMP borrow unused room." : "Raise the limit.";
        if (space.getKind() != SpaceKind.PERM) {
            return change;
        }
        return change + (bySkew ? "" : " The owner must have the room.") + " If this is a user, write MODIFY USER.";
    }

    private static String modify(SpaceStatus space, SpaceLimits limits) {
        String kind = space.getKind() == SpaceKind.TEMP
                ? "TEMPORARY"
                : space.getKind().name();
        String setting = " AS " + kind + " = " + limits.limitBytes();
        if (space.getProfileLimit()) {
            return "MODIFY PROFILE <profile>" + setting + ";";
        }
        return "MODIFY " + (space.getKind() == SpaceKind.PERM ? "DATABASE" : "USER") + " \""
                + space.getDatabase().replace("\"", "\"\"") + '"' + setting + " SKEW = " + limits.skewPercent()
                + " PERCENT;";
    }
}
