/**
 * What a table's readings come to: its size, its change, the state of its statistics and samples, and the map that
 * suits it.
 */
package io.ampwatch.rules.tables.analysis;
