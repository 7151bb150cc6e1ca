/**
 * AmpWatch's topics, how to reach them, and how their values are encoded. {@code TopicReader} and {@code TopicTailer}
 * read whole topics, and {@code LeaderLease} picks the one instance that runs a job.
 */
package io.ampwatch.transport.kafka;
