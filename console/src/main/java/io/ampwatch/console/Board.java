package io.ampwatch.console;

import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/** The latest of each space, alert, feed and silence, by its key. One thread writes, and any may read. */
final class Board {
    private static final AvroSerde<SpacePicture> PICTURES = AvroSerde.of(SpacePicture.class);

    final Map<String, SpaceStatus> spaces = new ConcurrentHashMap<>();
    /** Few are ever looked at, so they stay encoded until then. */
    final Map<String, Supplier<SpacePicture>> pictures = new ConcurrentHashMap<>();

    final Map<String, Alert> firing = new ConcurrentHashMap<>();
    final Map<String, FeedStatus> feeds = new ConcurrentHashMap<>();
    final Map<String, Silence> silences = new ConcurrentHashMap<>();

    Map<Topic, Consumer<ConsumerRecord<String, byte[]>>> topics(WireFormat wire) {
        Consumer<ConsumerRecord<String, byte[]>> silence =
                keep(wire, Silence.class, silences, kept -> kept.getEndsAt().isAfter(Instant.now()));
        return Map.of(
                Topic.SPACE_STATUS, keep(wire, SpaceStatus.class, spaces, status -> true),
                Topic.SPACE_PICTURES, record -> keepPicture(wire, record.key(), record.value(), record.headers()),
                Topic.ALERTS, keep(wire, Alert.class, firing, alert -> alert.getState() == AlertState.FIRING),
                Topic.FEED_STATUS, keep(wire, FeedStatus.class, feeds, feed -> feed.getIntervalSeconds() > 0),
                Topic.SINK_ORDERS,
                        record -> {
                            if (record.key().startsWith(Silences.KEY_PREFIX)) {
                                silence.accept(record);
                            }
                        });
    }

    List<Silence> silences(Instant now) {
        return silences.values().stream()
                .filter(silence -> silence.getEndsAt().isAfter(now))
                .sorted(Comparator.comparing(Silence::getEndsAt).thenComparing(Silence::getId))
                .toList();
    }

    Stream<SpaceStatus> spacesOf(String system) {
        String prefix = Names.systemKey(system);
        return spaces.entrySet().stream()
                .filter(space -> space.getKey().startsWith(prefix))
                .map(Map.Entry::getValue);
    }

    private void keepPicture(WireFormat wire, String key, byte @Nullable [] value, Headers headers) {
        pictures.compute(key, (same, old) -> value == null ? null : () -> wire.decode(PICTURES, value, headers));
    }

    private static <T extends SpecificRecord> Consumer<ConsumerRecord<String, byte[]>> keep(
            WireFormat wire, Class<T> type, Map<String, T> latest, Predicate<T> worthKeeping) {
        AvroSerde<T> serde = AvroSerde.of(type);
        return record -> {
            Optional<T> value =
                    Optional.ofNullable(record.value()).map(bytes -> wire.decode(serde, bytes, record.headers()));
            latest.compute(
                    record.key(), (key, old) -> value.filter(worthKeeping).orElse(null));
        };
    }
}
