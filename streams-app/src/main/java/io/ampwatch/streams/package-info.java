/** The Kafka Streams applications. {@link io.ampwatch.streams.Application} declares them. */
package io.ampwatch.streams;
