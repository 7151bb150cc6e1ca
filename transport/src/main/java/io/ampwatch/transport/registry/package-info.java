/** A client of Confluent's Schema Registry, whose own Java client is not freely available. */
package io.ampwatch.transport.registry;
