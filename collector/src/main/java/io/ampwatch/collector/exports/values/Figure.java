package io.ampwatch.collector.exports.values;

/**
 * A number in a row, for comparing totals.
 *
 * @param slack how far the true value may be from it, because it was rounded when it was written
 */
public record Figure(String column, double value, double slack) {}
