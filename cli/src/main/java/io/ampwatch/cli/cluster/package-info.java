/** What the commands and the service do with Kafka itself: ask about it, set up the topics, and send telemetry. */
package io.ampwatch.cli.cluster;
