/**
 * The reports of {@code check} and {@code what-if}. {@code Replay} runs the service's rules over files and leaves
 * {@code SpaceResults} and {@code TableResults}. The classes named Report print those, as text or as JSON.
 */
package io.ampwatch.cli.report;
