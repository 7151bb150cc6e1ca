package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.AmpColumn;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.values.NumberColumn;
import io.ampwatch.collector.exports.values.Numbers;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.SampleBuilder;
import java.util.function.Function;

/** The columns in which one sheet has an AMP's figures for one kind of space. */
record KindColumns(
        SpaceKind kind,
        NumberColumn quota,
        NumberColumn profileQuota,
        NumberColumn skew,
        NumberColumn used,
        NumberColumn peak) {
    static KindColumns of(SpaceKind kind, Sheet sheet, Numbers numbers) {
        Function<AmpColumn, NumberColumn> column = figure -> {
            String title = figure.title(kind);
            long highest = figure.highest();
            return new NumberColumn(
                    title,
                    sheet.position(title),
                    highest,
                    title.startsWith("Max") ? numbers.roundedDown(highest) : numbers.whole(highest));
        };
        return new KindColumns(
                kind,
                column.apply(AmpColumn.MAX),
                column.apply(AmpColumn.MAX_PROFILE),
                column.apply(AmpColumn.SKEW),
                column.apply(AmpColumn.CURRENT),
                column.apply(AmpColumn.PEAK));
    }

    SpaceRow read(Row row, SpaceRow.Shared shared, int vproc) {
        return new SpaceRow(
                shared,
                row.line(),
                vproc,
                quota.read(row),
                profileQuota.readOr(0, row),
                (int) skew.readOr(Contract.UNKNOWN_SKEW, row),
                used.read(row),
                peak.readOr(SampleBuilder.NO_PEAK, row));
    }
}
