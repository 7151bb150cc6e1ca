/** The record in Kafka of what each receiver was sent, which lets a new leader go on where the last one stopped. */
package io.ampwatch.sink.ledger;
