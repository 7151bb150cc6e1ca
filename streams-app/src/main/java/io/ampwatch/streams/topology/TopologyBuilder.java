package io.ampwatch.streams.topology;

import io.ampwatch.streams.stores.OpenTasks;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.TimestampExtractor;

/** Builds a topology from its stages. Each stage has one sink, which writes a record to the topic that it names. */
public record TopologyBuilder(WireFormat wire, Map<Topic, Integer> partitions, MeterRegistry meters, OpenTasks tasks) {
    /** The order of the stages is part of the names of their folders on disk. */
    public Topology build(List<Stage<?>> stages) {
        Topology topology = new Topology();
        stages.forEach(stage -> add(stage, topology));
        return topology;
    }

    private <T extends SpecificRecord> void add(Stage<T> stage, Topology topology) {
        String source = "from-" + stage.input().suffix();
        Cluster cluster = wire.cluster();
        // With a policy of its own here, Streams has the consumer throw where it would else reset in silence.
        topology.addSource(
                        AutoOffsetReset.earliest(),
                        source,
                        (TimestampExtractor) null,
                        new ByteArrayDeserializer(),
                        new ByteArrayDeserializer(),
                        cluster.name(stage.input()))
                .addProcessor(stage.name(), () -> new StageProcessor<>(stage, this), source)
                .<byte[], ProcessorIo.Outgoing>addSink(
                        stage.name() + "-out",
                        (key, record, context) -> cluster.name(record.topic()),
                        new ByteArraySerializer(),
                        (topic, record) -> record.value(),
                        stage.name());
        stage.stores().forEach(store -> topology.addStateStore(store.builder(), stage.name()));
    }
}
