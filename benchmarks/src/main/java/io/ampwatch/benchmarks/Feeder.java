package io.ampwatch.benchmarks;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Produces to one input of a service, as its collector would, and knows how far the service has got. */
final class Feeder implements AutoCloseable {
    static final AvroSerde<SpecificRecord> EVENTS =
            new AvroSerde<>(List.of(SpaceEvent.class, TableEvent.class, AmpReading.class, Tick.class));

    private final BrokerInstance service;
    private final String topic;
    private final KafkaProducer<String, byte[]> producer;
    private final Admin admin;

    Feeder(BrokerInstance service, Topic topic) {
        this(service, topic, Map.of());
    }

    private Feeder(BrokerInstance service, Topic topic, Map<String, Object> settings) {
        Map<String, Object> config = service.cluster().telemetryProperties();
        config.putAll(settings);
        this.service = service;
        this.topic = service.cluster().name(topic);
        producer = new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
        admin = Admin.create(service.cluster().clientProperties());
    }

    static Feeder ofBacklogs(BrokerInstance service, Topic topic) {
        Feeder feeder = new Feeder(service, topic, Map.of(ProducerConfig.TRANSACTIONAL_ID_CONFIG, "benchmark"));
        feeder.producer.initTransactions();
        return feeder;
    }

    /** Lets readers see all the records at once, when it returns. Gives where the first and the last lie. */
    List<RecordMetadata> backlog(List<byte[]> records) throws ExecutionException, InterruptedException {
        producer.beginTransaction();
        List<Future<RecordMetadata>> sent = records.stream().map(this::track).toList();
        producer.commitTransaction();
        return List.of(sent.get(0).get(), sent.get(sent.size() - 1).get());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The benchmarks count what the service has judged.
    void send(SpecificRecord event) {
        track(EVENTS.encode(event));
    }

    Future<RecordMetadata> track(byte[] value) {
        return track(Rounds.SYSTEM, value);
    }

    Future<RecordMetadata> track(String system, byte[] value) {
        return producer.send(new ProducerRecord<>(topic, Names.fold(system), value));
    }

    double bytesSent() {
        return producer.metrics().entrySet().stream()
                .filter(metric -> metric.getKey().name().equals("byte-total"))
                .mapToDouble(metric -> (Double) metric.getValue().metricValue())
                .sum();
    }

    /** Returns once the space application has committed its work on that record. */
    void awaitCommit(RecordMetadata sent) throws Exception {
        while (!hasCommitted("space", sent)) {
            service.pause(Duration.ofMillis(25));
        }
    }

    boolean hasCommitted(String application, RecordMetadata sent) throws ExecutionException, InterruptedException {
        OffsetAndMetadata committed = admin.listConsumerGroupOffsets(
                        service.cluster().group(application))
                .partitionsToOffsetAndMetadata()
                .get()
                .get(new TopicPartition(topic, sent.partition()));
        return committed != null && committed.offset() > sent.offset();
    }

    @Override
    public void close() {
        producer.close();
        admin.close();
    }
}
