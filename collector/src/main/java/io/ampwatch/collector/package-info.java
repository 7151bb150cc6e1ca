/**
 * The sources of telemetry: a polled Teradata, exported files and a simulator. Each hands what it reads to {@link
 * io.ampwatch.collector.Events}. A round is all that one feed reads of a system at one time.
 */
package io.ampwatch.collector;
