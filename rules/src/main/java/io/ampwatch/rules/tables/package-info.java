/**
 * Runs the rules about tables, and keeps what spans many of them: rounds, counts, rankings and each database's
 * culprits.
 */
package io.ampwatch.rules.tables;
