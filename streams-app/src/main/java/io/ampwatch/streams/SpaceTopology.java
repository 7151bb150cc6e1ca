package io.ampwatch.streams;

import io.ampwatch.rules.Policy;
import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import io.micrometer.core.instrument.MeterRegistry;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;

/** The data flow of the {@code space} application. Records stay bytes between nodes, so a bad one can be kept whole. */
final class SpaceTopology {
    private final Topology topology = new Topology();
    private final Cluster cluster;

    private SpaceTopology(Cluster cluster) {
        this.cluster = cluster;
    }

    static Topology build(Cluster cluster, int telemetryPartitions, Policy policy, MeterRegistry meters) {
        return new SpaceTopology(cluster)
                .read(Topic.READINGS, AssembleProcessor.NAME, () -> new AssembleProcessor(meters))
                .keep(AssembleProcessor.NAME, StoreSpec.OPEN_SAMPLES, StoreSpec.READING_BLOCKS, StoreSpec.DEADLINES)
                .write(AssembleProcessor.NAME, Topic.TELEMETRY, Topic.READINGS, Topic.DEAD_LETTERS)
                .read(
                        Topic.TELEMETRY,
                        JudgeProcessor.NAME,
                        () -> new JudgeProcessor(telemetryPartitions, policy, meters))
                .keep(JudgeProcessor.NAME, StoreSpec.SPACES, StoreSpec.SYSTEMS, StoreSpec.ROUNDS)
                .write(JudgeProcessor.NAME, Topic.STATUS, Topic.ALERTS, Topic.TELEMETRY, Topic.DEAD_LETTERS)
                .topology;
    }

    static String sinkName(String processor, Topic topic) {
        return processor + "-to-" + topic.suffix();
    }

    private SpaceTopology read(Topic topic, String name, ProcessorSupplier<byte[], byte[], byte[], byte[]> processor) {
        String source = "from-" + topic.suffix();
        topology.addSource(source, new ByteArrayDeserializer(), new ByteArrayDeserializer(), cluster.name(topic))
                .addProcessor(name, processor, source);
        return this;
    }

    private SpaceTopology keep(String processor, StoreSpec<?>... stores) {
        for (StoreSpec<?> store : stores) {
            topology.addStateStore(store.builder(), processor);
        }
        return this;
    }

    private SpaceTopology write(String processor, Topic... topics) {
        for (Topic topic : topics) {
            topology.addSink(
                    sinkName(processor, topic),
                    cluster.name(topic),
                    new ByteArraySerializer(),
                    new ByteArraySerializer(),
                    processor);
        }
        return this;
    }
}
