/** Reads the numbers and times in cells, in whichever format their sheet uses. */
package io.ampwatch.collector.exports.values;
