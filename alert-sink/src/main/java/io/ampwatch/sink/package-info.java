/**
 * Delivers alerts to receivers. {@code AlertSink} follows the alerts topic on the instance that leads, and {@code
 * LeaderSession} wires the packages below to it. All that the sink remembers is in Kafka.
 */
package io.ampwatch.sink;
