package io.ampwatch.sink.digest;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.transport.kafka.Topic;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;

/** Topics and changelogs as lists that a test fills. */
record MemoryArchive(Map<Topic, List<Alert>> topics, Map<String, List<SpecificRecord>> stores, List<String> gaps)
        implements Archive {
    @Override
    public void alerts(List<Topic> scanned, Consumer<Alert> each) {
        scanned.forEach(topic -> topics.getOrDefault(topic, List.of()).forEach(each));
    }

    @Override
    public void history(String store, Consumer<SpecificRecord> each) {
        stores.getOrDefault(store, List.of()).forEach(each);
    }
}
