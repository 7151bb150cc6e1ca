package io.ampwatch.streams;

import io.ampwatch.schemas.Cluster;
import io.ampwatch.schemas.Topic;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;

/** Builds a topology in the order that data flows. Records stay bytes between nodes, so a bad one can be kept whole. */
final class Flow {
    private final Topology topology = new Topology();
    private final Cluster cluster;
    private final Map<String, Topic> stores = new HashMap<>();
    private String processor = "";
    private Topic input = Topic.TELEMETRY;

    Flow(Cluster cluster) {
        this.cluster = cluster;
    }

    static String sinkName(String processor, Topic topic) {
        return processor + "-to-" + topic.suffix();
    }

    Flow read(Topic topic, String name, ProcessorSupplier<byte[], byte[], byte[], byte[]> supplier) {
        String source = "from-" + topic.suffix();
        processor = name;
        input = topic;
        topology.addSource(source, new ByteArrayDeserializer(), new ByteArrayDeserializer(), cluster.name(topic))
                .addProcessor(name, supplier, source);
        return this;
    }

    Flow keep(StoreSpec<?>... kept) {
        for (StoreSpec<?> store : kept) {
            stores.put(store.name(), input);
            topology.addStateStore(store.builder(), processor);
        }
        return this;
    }

    Flow write(Topic... topics) {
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

    /** The input of each store, by its name. */
    Map<String, Topic> stores() {
        return stores;
    }

    Topology topology() {
        return topology;
    }
}
