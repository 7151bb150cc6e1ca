package io.ampwatch.collector.exports.spaces;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.Readings;
import io.ampwatch.schemas.contract.SampleBuilder;
import io.ampwatch.schemas.refusals.BadRecord;
import java.util.BitSet;
import java.util.List;

/** All rows of one sample, by ascending vproc. */
record SampleRows(List<SpaceRow> rows, BitSet vprocs) {
    SpaceRow first() {
        return rows.get(0);
    }

    /** Refuses rows that disagree on their limits. The reader of the rows has checked their names, times and ranges. */
    SpaceEvent sample(String system) {
        AmpReading first = first().reading(system, rows.size());
        check(first(), first);
        SampleBuilder sample = new SampleBuilder(rows.size());
        for (SpaceRow row : rows) {
            if (!row.hasLimitsOf(first())) {
                check(row, first);
            }
            sample.add(row.vproc(), row.quotaBytes(), row.profileQuotaBytes(), row.usedBytes(), row.peakBytes());
        }
        return sample.build(first);
    }

    /** Every database has a row on every AMP. A missing one would shrink the limit and could hide the hot AMP. */
    void checkCovers(SampleRows other) {
        if (vprocs.equals(other.vprocs)) {
            return;
        }
        for (SpaceRow row : other.rows) {
            if (!vprocs.get(row.vproc())) {
                throw first().place()
                        .refusal(first().quotedDatabase() + " has no row for AMP " + row.vproc() + ", which "
                                + row.quotedDatabase() + " has at " + row.place()
                                + "; export all rows of each database");
            }
        }
    }

    private static void check(SpaceRow row, AmpReading first) {
        AmpReading reading = row.reading(first.getSystem(), first.getAmps());
        try {
            Contract.checkFigures(reading);
            Readings.checkAgreement(first, reading);
        } catch (BadRecord e) {
            throw e.at(row.place().toString());
        }
    }
}
