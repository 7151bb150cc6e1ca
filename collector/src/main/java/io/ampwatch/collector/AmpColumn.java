package io.ampwatch.collector;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * The figures that DBC.DiskSpaceV has for each AMP and kind of space, each with its field of an {@link AmpReading}.
 * Polling and the reading of exports both go by this list.
 */
public enum AmpColumn {
    MAX("Max*", Contract.MAX_LIMIT_BYTES, "quotaBytes"),
    CURRENT("Current*", Contract.MAX_AMP_BYTES, "usedBytes"),
    PEAK("Peak*", Contract.MAX_AMP_BYTES, "peakBytes"),
    MAX_PROFILE("MaxProfile*", Contract.MAX_LIMIT_BYTES, "profileQuotaBytes"),
    SKEW("*Skew", Contract.UNLIMITED_SKEW, "skewPercent");

    public static final List<AmpColumn> ALL = List.of(values());

    private final String perm;
    private final String spool;
    private final String temp;
    private final long highest;
    private final int field;
    private final boolean isInt;

    AmpColumn(String title, long highest, String fieldName) {
        perm = title.replace("*", "Perm");
        spool = title.replace("*", "Spool");
        temp = title.replace("*", "Temp");
        this.highest = highest;
        Schema.Field declared = AmpReading.getClassSchema().getField(fieldName);
        field = declared.pos();
        isInt = declared.schema().getType() == Schema.Type.INT;
    }

    /** The column's name in the view, such as MaxSpool. */
    public String title(SpaceKind kind) {
        return switch (kind) {
            case PERM -> perm;
            case SPOOL -> spool;
            case TEMP -> temp;
        };
    }

    public long highest() {
        return highest;
    }

    public @Nullable Number get(AmpReading reading) {
        return (Number) reading.get(field);
    }

    public void set(AmpReading reading, long value) {
        reading.put(field, isInt ? (Object) (int) value : (Object) value);
    }
}
