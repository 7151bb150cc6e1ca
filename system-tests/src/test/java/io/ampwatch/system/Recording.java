package io.ampwatch.system;

import io.ampwatch.cli.cluster.KafkaAdmin;
import io.ampwatch.cli.cluster.TopicDefinition;
import io.ampwatch.cli.config.KafkaSettings;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.encoding.HistoryEvents;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;

/** What one release left in Kafka, as a line for each record: its topic, its partition, and its key and value in base64. */
record Recording(Path file) {
    private static final Path FOLDER = Path.of("src/test/resources/stored");

    static Recording of(String release) {
        return new Recording(FOLDER.resolve(release + ".tsv"));
    }

    /** The oldest release first. */
    static List<Recording> all() throws IOException {
        try (Stream<Path> files = Files.list(FOLDER)) {
            return files.sorted().map(Recording::new).toList();
        }
    }

    Set<String> topics() throws IOException {
        return Files.readAllLines(file).stream()
                .map(line -> line.split("\t", -1)[0])
                .collect(Collectors.toSet());
    }

    void save(Cluster cluster) throws Exception {
        try (KafkaAdmin topics = new KafkaAdmin(cluster)) {
            Files.write(
                    file,
                    topics.topicNames().stream()
                            .sorted()
                            .flatMap(topic -> Committed.records(cluster, topic).stream())
                            .map(record -> String.join(
                                    "\t",
                                    record.topic(),
                                    "" + record.partition(),
                                    text(record.key()),
                                    text(record.value())))
                            .toList(),
                    StandardOpenOption.CREATE_NEW);
        }
    }

    /**
     * Inputs are only decoded: judged again, they would make up for any state that failed to open. A topic that the
     * recording lacks is left for the service to create.
     */
    void restore(KafkaSettings kafka, Producer<byte[], byte[]> producer) throws Exception {
        Set<String> recorded = topics();
        try (Admin admin = Admin.create(kafka.cluster().clientProperties())) {
            admin.createTopics(TopicDefinition.all(kafka, 1, Topic::partitions).stream()
                            .map(topic -> topic.newTopic(key -> true))
                            .filter(topic -> recorded.contains(topic.name()))
                            .toList())
                    .all()
                    .get();
        }
        for (String line : Files.readAllLines(file)) {
            String[] cells = line.split("\t", -1);
            if (cells[0].matches(".*-(telemetry|readings)")) {
                AvroSerde.INPUTS.decode(bytes(cells[3]));
            } else if (cells[0].endsWith(Topic.HISTORY_EVENTS.suffix())) {
                HistoryEvents.SERDE.decode(bytes(cells[3]));
            } else {
                producer.send(new ProducerRecord<>(
                                cells[0], Integer.valueOf(cells[1]), bytes(cells[2]), bytes(cells[3])))
                        .get();
            }
        }
    }

    private static String text(byte[] bytes) {
        return bytes == null ? "" : Base64.getEncoder().encodeToString(bytes);
    }

    private static byte[] bytes(String text) {
        return text.isEmpty() ? null : Base64.getDecoder().decode(text);
    }
}
