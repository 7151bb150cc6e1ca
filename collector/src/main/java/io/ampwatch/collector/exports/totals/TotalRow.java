package io.ampwatch.collector.exports.totals;

import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.TotalLabels;
import io.ampwatch.collector.exports.values.Figure;
import io.ampwatch.collector.exports.values.Numbers;
import io.ampwatch.schemas.refusals.BadUsage;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A row that sums up others.
 *
 * @param mustAddUp true unless its label allows another aggregate. A row that has only lost its Vproc often equals the
 *     highest or the average of the others, and must not pass for their total.
 * @param lacks the key column in which it has no value
 */
record TotalRow(List<Figure> figures, boolean mustAddUp, String lacks, FileLine place) {
    static TotalRow of(Row row, Numbers numbers) {
        return new TotalRow(
                numbers.figures(row),
                row.cells().stream().noneMatch(cell -> TotalLabels.namesOtherThanSum(cell.strip())),
                row.missingKey().orElseThrow(),
                row.place());
    }

    boolean matches(Aggregates rows) {
        return !rows.isEmpty() && figures.stream().allMatch(rows::hasAggregate) && (!mustAddUp || addsUp(rows));
    }

    /** Says why it does not match the rows. */
    BadUsage refusal(Aggregates rows) {
        String taken = "this row has no " + lacks + ", so it is read as a total, but ";
        if (rows.isEmpty()) {
            return place.refusal(taken + "the file has no rows for it: export a whole row for each AMP");
        }
        List<Figure> wrong =
                figures.stream().filter(figure -> !rows.hasAggregate(figure)).toList();
        return place.refusal(taken
                + (wrong.isEmpty() ? figures : wrong)
                        .stream()
                                .limit(2)
                                .map(figure -> "its " + figure.column() + " is " + Math.round(figure.value())
                                        + " where its rows add up to " + Math.round(rows.sum(figure.column())))
                                .collect(Collectors.joining(", and "))
                + ": a row is missing or was changed");
    }

    /** One sum is enough, since a query may well sum the use and take the highest of the limits. */
    private boolean addsUp(Aggregates rows) {
        return figures.stream().anyMatch(figure -> figure.value() != 0 && rows.hasSum(figure))
                || figures.stream().allMatch(rows::hasSum);
    }
}
