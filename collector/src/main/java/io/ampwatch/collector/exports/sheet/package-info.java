/** A sheet is a delimited text file. This package finds its header and offers its rows by column name. */
package io.ampwatch.collector.exports.sheet;
