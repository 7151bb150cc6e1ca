package io.ampwatch.collector.exports.sheet;

import java.time.Instant;
import java.time.ZoneId;
import java.util.stream.Stream;

/** Words the likely cause of two different rows about the same thing at the same time. */
public record ConflictCauses(ZoneId zone) {
    /** The views without a V in their name cut names to this many characters. */
    private static final int OLD_NAME_LENGTH = 30;

    static String useNewView(boolean aboutTables) {
        return "export from " + (aboutTables ? "DBC.TableSizeV or DBC.StatsV" : "DBC.DiskSpaceV")
                + ", not from an old view without the V";
    }

    /** The names are a database's, or a database's and a table's. */
    public String cause(Instant time, String... names) {
        if (zone.getRules().getValidOffsets(time.atZone(zone).toLocalDateTime()).size() > 1) {
            return "this hour repeats as summer time ends in " + zone + ", and the order of the rows does not show "
                    + "which is the earlier: keep them in one file in the order of their collection, or give times "
                    + "with their offset";
        }
        if (Stream.of(names).anyMatch(name -> name.length() == OLD_NAME_LENGTH)) {
            return "two names may have been cut to the same " + OLD_NAME_LENGTH + " characters: "
                    + useNewView(names.length > 1);
        }
        return "rows of different times need different CollectedAt values";
    }
}
