/**
 * Turns exported files into events. {@link io.ampwatch.collector.exports.Exports} opens each file as sheets, reads
 * their rows, checks their totals, sorts the rows on disk, and hands them over as rounds in time order.
 */
package io.ampwatch.collector.exports;
