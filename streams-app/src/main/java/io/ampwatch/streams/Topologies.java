package io.ampwatch.streams;

import io.ampwatch.rules.Policy;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.registry.Wire;
import io.micrometer.core.instrument.MeterRegistry;

/** The data flow of the two applications. Each writes to the other's input, but only what changes the text of alerts. */
final class Topologies {
    private Topologies() {}

    static Flow space(Wire wire, int partitions, Policy policy, MeterRegistry meters) {
        return new Flow(wire.cluster())
                .read(Topic.READINGS, AssembleProcessor.NAME, () -> new AssembleProcessor(wire, meters))
                .keep(StoreSpec.OPEN_SAMPLES, StoreSpec.READING_BLOCKS, StoreSpec.DEADLINES)
                .write(Topic.TELEMETRY, Topic.READINGS, Topic.DEAD_LETTERS)
                .read(Topic.TELEMETRY, JudgeProcessor.NAME, () -> new JudgeProcessor(wire, partitions, policy, meters))
                .keep(StoreSpec.SPACES, StoreSpec.SYSTEMS, StoreSpec.ROUNDS, StoreSpec.CULPRITS, StoreSpec.SESSIONS)
                .write(Topic.STATUS, Topic.PICTURES, Topic.FEEDS, Topic.ALERTS)
                .write(Topic.TELEMETRY, Topic.TABLE_TELEMETRY, Topic.ORDERS, Topic.DEAD_LETTERS);
    }

    static Flow tables(Wire wire, int partitions, Policy policy, MeterRegistry meters) {
        return new Flow(wire.cluster())
                .read(
                        Topic.TABLE_TELEMETRY,
                        TableProcessor.NAME,
                        () -> new TableProcessor(wire, partitions, policy, meters))
                .keep(StoreSpec.TABLES, StoreSpec.TABLE_DATABASES, StoreSpec.TABLE_SYSTEMS, StoreSpec.TABLE_INDEX)
                .write(Topic.TABLE_STATUS, Topic.TABLE_ALERTS, Topic.FEEDS, Topic.ALERTS)
                .write(Topic.TABLE_TELEMETRY, Topic.TELEMETRY, Topic.ORDERS, Topic.DEAD_LETTERS);
    }
}
