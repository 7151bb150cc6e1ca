package io.ampwatch.collector.exports;

/**
 * A number in a row, for comparing totals.
 *
 * @param slack how far the true value may be from it, because it was rounded when it was written
 */
record Figure(String column, double value, double slack) {}
