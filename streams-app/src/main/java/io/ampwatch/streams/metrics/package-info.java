/** The gauges of a scrape, which are read from the stores and from Kafka Streams. */
package io.ampwatch.streams.metrics;
