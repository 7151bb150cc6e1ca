package io.ampwatch.collector.exports.totals;

import io.ampwatch.collector.exports.values.Figure;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The sum, highest, lowest, count and average of some rows, column by column. It does not keep the rows. */
final class Aggregates {
    /** Teradata's FLOAT and a spreadsheet's cell both keep about 15 digits. */
    private static final double FLOAT_ERROR = 1e-14;

    private static final class Column {
        final DoubleSummaryStatistics values = new DoubleSummaryStatistics();
        final DoubleSummaryStatistics slack = new DoubleSummaryStatistics();
    }

    private final Map<String, Column> columns = new HashMap<>();
    private long size;

    void add(List<Figure> row) {
        size++;
        for (Figure figure : row) {
            Column column = column(figure.column());
            column.values.accept(figure.value());
            column.slack.accept(figure.slack());
        }
    }

    void addAll(Aggregates other) {
        size += other.size;
        other.columns.forEach((name, theirs) -> {
            column(name).values.combine(theirs.values);
            column(name).slack.combine(theirs.slack);
        });
    }

    long size() {
        return size;
    }

    boolean isEmpty() {
        return size == 0;
    }

    double sum(String column) {
        return column(column).values.getSum();
    }

    boolean hasSum(Figure total) {
        return isNear(total, sum(total.column()), column(total.column()).slack.getSum());
    }

    /** True if the figure is the column's sum, highest, lowest, count or average. An average may be cut to a whole. */
    boolean hasAggregate(Figure total) {
        Column column = column(total.column());
        double slack = Math.max(0, column.slack.getMax());
        return hasSum(total)
                || total.value() == (double) column.values.getCount()
                || isNear(total, column.values.getAverage(), slack + 1)
                || DoubleStream.of(column.values.getMax(), column.values.getMin())
                        .anyMatch(value -> isNear(total, value, slack));
    }

    private Column column(String name) {
        return columns.computeIfAbsent(name, unused -> new Column());
    }

    private static boolean isNear(Figure total, double value, double slack) {
        return Math.abs(total.value() - value) <= slack + total.slack() + FLOAT_ERROR * Math.abs(total.value());
    }
}
