/** Reads rows about tables' sizes, statistics and counters, and merges them into one reading for each table. */
package io.ampwatch.collector.exports.tables;
