/** Reads the rows of DBC.DiskSpaceV and DBC.AllSpaceV, and groups them into samples and rounds. */
package io.ampwatch.collector.exports.spaces;
