package io.ampwatch.sink.digest;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.encoding.HistoryEvents;
import io.ampwatch.schemas.episodes.EpisodeKeys;
import io.ampwatch.transport.kafka.SkippedRecords;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.InterruptException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the topics of alerts, and the changelogs of the history application. */
final class KafkaArchive implements Archive {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaArchive.class);
    private static final AvroSerde<Alert> ALERTS = AvroSerde.of(Alert.class);

    private final WireFormat wire;
    private final SkippedRecords skipped = new SkippedRecords();
    private final List<String> unreadStores = new ArrayList<>();

    KafkaArchive(WireFormat wire) {
        this.wire = wire;
    }

    @Override
    public void alerts(List<Topic> topics, Consumer<Alert> each) {
        topics.forEach(topic -> read(wire.cluster().name(topic), ALERTS, each));
    }

    @Override
    public void history(String store, Consumer<SpecificRecord> each) {
        try {
            read(wire.cluster().changelog(EpisodeKeys.APPLICATION, store), HistoryEvents.SERDE, each);
        } catch (InterruptException e) {
            throw e;
        } catch (KafkaException e) {
            LOG.warn("The digest goes without the history's {}, which cannot be read: {}", store, e.getMessage());
            unreadStores.add("the history's " + store + " cannot be read");
        }
    }

    @Override
    public List<String> gaps() {
        return Stream.concat(skipped.problems().values().stream(), unreadStores.stream())
                .toList();
    }

    private <T extends SpecificRecord> void read(String topic, AvroSerde<T> serde, Consumer<T> each) {
        try (TopicReader reader = new TopicReader(List.of(topic), wire.cluster().readerProperties())) {
            reader.readToEnd(skipped.around(record -> {
                if (record.value() != null) {
                    each.accept(wire.decode(serde, record));
                }
            }));
        }
    }
}
