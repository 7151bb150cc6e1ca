package io.ampwatch.rules;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/** Figures as people read them. */
public final class Units {
    private static final List<String> BYTE_UNITS = List.of("B", "KB", "MB", "GB", "TB", "PB", "EB");

    private Units() {}

    /** Three digits, in decimal units. */
    public static String bytes(long bytes) {
        BigDecimal rounded = new BigDecimal(bytes, new MathContext(3));
        int unit = (rounded.precision() - rounded.scale() - 1) / 3;
        return rounded.movePointLeft(3 * unit).stripTrailingZeros().toPlainString() + " " + BYTE_UNITS.get(unit);
    }

    /** Rounded down, so that a space with room left never reads 100%. */
    public static String percent(double share) {
        return BigDecimal.valueOf(share).movePointRight(2).setScale(0, RoundingMode.DOWN) + "%";
    }
}
