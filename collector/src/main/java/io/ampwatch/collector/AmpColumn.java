package io.ampwatch.collector;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import java.util.List;

/**
 * The figures that DBC.DiskSpaceV has for each AMP and kind of space, each with its field of an {@link AmpReading}.
 * Polling and the reading of exports both go by this list.
 */
public enum AmpColumn {
    MAX("Max*", Contract.MAX_LIMIT_BYTES),
    CURRENT("Current*", Contract.MAX_AMP_BYTES),
    PEAK("Peak*", Contract.MAX_AMP_BYTES),
    MAX_PROFILE("MaxProfile*", Contract.MAX_LIMIT_BYTES),
    SKEW("*Skew", Contract.UNLIMITED_SKEW);

    public static final List<AmpColumn> ALL = List.of(values());

    private final String perm;
    private final String spool;
    private final String temp;
    private final long highest;

    AmpColumn(String title, long highest) {
        perm = title.replace("*", "Perm");
        spool = title.replace("*", "Spool");
        temp = title.replace("*", "Temp");
        this.highest = highest;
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

    public void set(AmpReading reading, long value) {
        switch (this) {
            case MAX -> reading.setQuotaBytes(value);
            case CURRENT -> reading.setUsedBytes(value);
            case PEAK -> reading.setPeakBytes(value);
            case MAX_PROFILE -> reading.setProfileQuotaBytes(value);
            case SKEW -> reading.setSkewPercent((int) value);
        }
    }
}
