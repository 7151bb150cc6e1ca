/** Polls Teradata over JDBC. This package has the settings of a system; start reading at {@code polling.Collector}. */
package io.ampwatch.collector.teradata;
