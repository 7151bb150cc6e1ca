/** Sorts more rows than fit in memory. */
package io.ampwatch.collector.exports.sort;
