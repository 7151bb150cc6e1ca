package io.ampwatch.cli.cluster;

import io.ampwatch.schemas.alerts.Unmatched;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicReader;
import io.ampwatch.transport.kafka.WireFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;

/** Holds silences against what the running service has published. */
public final class UnmatchedSilences {
    private final WireFormat wire;
    private final Unmatched<Silence> unmatched;

    private UnmatchedSilences(WireFormat wire, List<Silence> silences) {
        this.wire = wire;
        unmatched = new Unmatched<>(silences, Silence::getMatchers);
    }

    /** Those that match no system, space or table. It reads only until each silence has found a match. */
    public static List<Silence> among(List<Silence> silences, WireFormat wire) {
        UnmatchedSilences search = new UnmatchedSilences(wire, silences);
        search.read(Topic.SPACE_STATUS, SpaceStatus.class, search.unmatched::see);
        search.read(Topic.ALERTS, Alert.class, search.unmatched::see);
        search.read(Topic.TABLE_STATUS, TableStatus.class, search.unmatched::see);
        return search.unmatched.entries();
    }

    private <T extends SpecificRecord> void read(Topic topic, Class<T> type, Consumer<T> each) {
        if (!unmatched.isEmpty()) {
            try (TopicReader reader = TopicReader.ignoringTransactions(wire.cluster(), topic)) {
                reader.readToEnd(TopicReader.decoding(wire, AvroSerde.of(type), each), unmatched::isEmpty);
            }
        }
    }
}
