package io.ampwatch.streams.topology;

import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.transport.kafka.Topic;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;

/** One kind of record that a stage writes: its topic, its serde, and its key, which is made from a subject S. */
public record Output<S, T extends SpecificRecord>(Topic topic, AvroSerde<T> serde, Function<S, String> key) {
    public Output(Topic topic, Class<T> type, Function<S, String> key) {
        this(topic, AvroSerde.of(type), key);
    }
}
