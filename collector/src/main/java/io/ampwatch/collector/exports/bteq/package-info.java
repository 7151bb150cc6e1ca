/** Rewrites a report of BTEQ, Teradata's command-line client, as sheets, and refuses a report that is not whole. */
package io.ampwatch.collector.exports.bteq;
