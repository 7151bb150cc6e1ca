package io.ampwatch.collector.exports.values;

import io.ampwatch.collector.exports.sheet.Row;
import java.util.function.Function;

/** A column of whole numbers from 0 to the highest, which reads plain digits without making text of them. */
public record NumberColumn(String title, int position, long highest, Function<String, Long> otherwise) {
    public long read(Row row) {
        long plain = row.plainNumber(position);
        return plain >= 0 && plain <= highest ? plain : row.get(title, otherwise);
    }

    /** Gives the other value for NULL, and for a column that the file lacks. */
    public long readOr(long missing, Row row) {
        return position < 0 || (row.plainNumber(position) < 0 && row.isNull(title)) ? missing : read(row);
    }
}
