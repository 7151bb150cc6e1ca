package io.ampwatch.streams;

import io.ampwatch.schemas.avro.InputLost;
import io.ampwatch.transport.threads.Stopwatch;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;

/**
 * A consumer that waits longer for records once none has come for a while, which delays none. Streams asks for short waits
 * only so that it can commit and restore in time.
 */
final class IdleWaitingConsumer extends GapFindingConsumer {
    /** Longer than an alert waits for its commit, and shorter than that between timers. */
    private static final Duration IDLE = Duration.ofMillis(500);

    private Stopwatch sinceBusy = new Stopwatch();

    IdleWaitingConsumer(Map<String, Object> config, BiConsumer<String, InputLost> onGap) {
        super(config, onGap);
    }

    @Override
    public ConsumerRecords<byte[], byte[]> poll(Duration timeout) {
        ConsumerRecords<byte[], byte[]> records =
                super.poll(!timeout.isZero() && sinceBusy.hasRun(IDLE) ? IDLE : timeout);
        // Streams pauses the input of a task that it is restoring.
        if (!records.isEmpty() || assignment().isEmpty() || !paused().isEmpty()) {
            sinceBusy = new Stopwatch();
        }
        return records;
    }
}
