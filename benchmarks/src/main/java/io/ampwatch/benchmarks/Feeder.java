package io.ampwatch.benchmarks;

import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.Tick;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Produces to one input of a service, as its collector would, and knows how far the service has got. */
final class Feeder implements AutoCloseable {
    static final AvroSerde<SpecificRecord> EVENTS =
            new AvroSerde<>(List.of(SpaceEvent.class, TableEvent.class, AmpReading.class, Tick.class));

    private final RunningService service;
    private final String topic;
    private final KafkaProducer<String, byte[]> producer;
    private final Admin admin;

    Feeder(RunningService service, Topic topic) {
        this.service = service;
        this.topic = service.cluster().name(topic);
        producer = new KafkaProducer<>(
                service.cluster().telemetryProperties(), new StringSerializer(), new ByteArraySerializer());
        admin = Admin.create(service.cluster().clientProperties());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The benchmarks count what the service has judged.
    void send(byte[] value) {
        track(value);
    }

    Future<RecordMetadata> track(byte[] value) {
        return producer.send(new ProducerRecord<>(topic, Names.fold(Rounds.SYSTEM), value));
    }

    /** Returns once the space application has committed its work on that record. */
    void awaitCommit(RecordMetadata sent) throws Exception {
        TopicPartition partition = new TopicPartition(topic, sent.partition());
        while (true) {
            OffsetAndMetadata committed = admin.listConsumerGroupOffsets(
                            service.cluster().group("space"))
                    .partitionsToOffsetAndMetadata()
                    .get()
                    .get(partition);
            if (committed != null && committed.offset() > sent.offset()) {
                return;
            }
            service.pause(Duration.ofMillis(50));
        }
    }

    @Override
    public void close() {
        producer.close();
        admin.close();
    }
}
