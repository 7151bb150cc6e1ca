package io.ampwatch.sink.digest;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.transport.kafka.Topic;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;

/** What one digest is made from. Each call replays records from their start, in order, and holds none of them. */
interface Archive {
    void alerts(List<Topic> topics, Consumer<Alert> each);

    /** One store of the history application. It gives what it can if that cannot be read. */
    void history(String store, Consumer<SpecificRecord> each);

    /** What the calls so far could not read, in words. */
    List<String> gaps();
}
