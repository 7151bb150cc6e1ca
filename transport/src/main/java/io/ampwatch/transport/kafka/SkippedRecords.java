package io.ampwatch.transport.kafka;

import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.schemas.text.Units;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The keys whose latest record could not be decoded, so that what was read around them never passes for whole. A later
 * record or a tombstone mends its key. Thread-safe.
 */
public final class SkippedRecords {
    private static final Logger LOG = LoggerFactory.getLogger(SkippedRecords.class);

    /** Of so many in one topic, no more are noted and none is forgotten, since the topic is then broken as a whole. */
    private static final int MOST = 1000;

    private record Skipped(long offset, String reason) {}

    private final Map<String, Map<String, Skipped>> byTopic = new TreeMap<>();

    /** Hands each record on. One for which the handler throws a {@link BadRecord} is noted. The first of a topic is logged. */
    public Consumer<ConsumerRecord<String, byte[]>> around(Consumer<ConsumerRecord<String, byte[]>> handler) {
        return record -> {
            try {
                handler.accept(record);
                forget(record);
            } catch (BadRecord e) {
                if (record.value() == null) {
                    forget(record);
                } else {
                    note(record, String.valueOf(e.getMessage()));
                }
            }
        };
    }

    /** For each topic that has any, words that count them and name the first. */
    public synchronized Map<String, String> problems() {
        Map<String, String> problems = new TreeMap<>();
        byTopic.forEach((topic, skipped) -> skipped.entrySet().stream()
                .findFirst()
                .ifPresent(first -> problems.put(
                        topic,
                        (skipped.size() < MOST ? "" : "at least ") + Units.count(skipped.size(), "record") + " of "
                                + topic + " cannot be read (key "
                                + Quoted.of(first.getKey().replace("\t", "\\t")) + ", offset "
                                + first.getValue().offset() + ": "
                                + first.getValue().reason() + ")")));
        return problems;
    }

    private synchronized void note(ConsumerRecord<String, byte[]> record, String reason) {
        if (!byTopic.containsKey(record.topic())) {
            LOG.warn(
                    "Skipping what cannot be read in {}, from offset {}: {}.", record.topic(), record.offset(), reason);
        }
        Map<String, Skipped> skipped = byTopic.computeIfAbsent(record.topic(), topic -> new LinkedHashMap<>());
        if (skipped.size() < MOST) {
            skipped.put(String.valueOf(record.key()), new Skipped(record.offset(), reason));
        }
    }

    private synchronized void forget(ConsumerRecord<String, byte[]> record) {
        Map<String, Skipped> skipped = byTopic.get(record.topic());
        if (skipped != null && skipped.size() < MOST) {
            skipped.remove(String.valueOf(record.key()));
        }
    }
}
