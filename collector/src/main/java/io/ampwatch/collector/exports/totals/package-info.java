/** Checks a sheet's rows against its total rows, which shows rows that were lost or changed. */
package io.ampwatch.collector.exports.totals;
