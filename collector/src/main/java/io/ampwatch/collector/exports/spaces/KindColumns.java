package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.AmpColumn;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.values.NumberColumn;
import io.ampwatch.collector.exports.values.Numbers;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The columns in which one sheet has an AMP's figures for one kind of space. */
record KindColumns(SpaceKind kind, List<Column> columns) {
    record Column(AmpColumn figure, NumberColumn cells) {
        boolean isRequired() {
            return figure == AmpColumn.MAX || figure == AmpColumn.CURRENT;
        }
    }

    static KindColumns of(SpaceKind kind, Sheet sheet, Numbers numbers) {
        List<Column> columns = new ArrayList<>();
        for (AmpColumn figure : AmpColumn.ALL) {
            String title = figure.title(kind);
            if (sheet.has(title)) {
                long highest = figure.highest();
                Function<String, Long> reader =
                        title.startsWith("Max") ? numbers.roundedDown(highest) : numbers.whole(highest);
                columns.add(new Column(figure, new NumberColumn(title, sheet.position(title), highest, reader)));
            }
        }
        return new KindColumns(kind, columns);
    }

    /** Sets the reading's kind and figures. */
    void read(Row row, AmpReading reading) {
        reading.setKind(kind);
        reading.setSkewPercent(Contract.UNKNOWN_SKEW);
        for (Column column : columns) {
            if (column.isRequired() || !column.cells().isNull(row)) {
                column.figure().set(reading, column.cells().read(row));
            }
        }
    }
}
