package io.ampwatch.sink.receivers;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ampwatch.schemas.refusals.BadSetting;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks the keys that all receivers share, and binds an entry of {@code receivers} to the record of its type. */
public final class ReceiverSettingsReader extends JsonDeserializer<ReceiverSettings> {
    private static final List<Class<?>> TYPES = List.of(ReceiverSettings.class.getPermittedSubclasses());

    /** The keys of all types, the commonest first. */
    private static final List<String> KEYS = Stream.concat(
                    Stream.of("name", "type", "pager", "remindMinutes", "url", "caFile"),
                    TYPES.stream().flatMap(type -> keysOf(type).stream()))
            .distinct()
            .toList();

    @JsonIgnoreProperties(ignoreUnknown = true)
    private record SharedKeys(
            @Nullable String name,
            @Nullable String type,
            @Nullable Integer remindMinutes) {}

    @Override
    public ReceiverSettings deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        JsonNode entry = context.readTree(parser);
        SharedKeys shared = context.readTreeAsValue(entry, SharedKeys.class);
        BadSetting.onlyKnownKeys(entry.fieldNames(), KEYS);
        Class<?> type = typeNamed(BadSetting.required("type", shared.type()));
        if (!BadSetting.required("name", shared.name()).matches("[^\\p{Cc}]{1,64}")) {
            throw new BadSetting("name", "must be 1 to 64 characters on one line");
        }
        List<String> own = keysOf(type);
        for (String key : KEYS) {
            boolean given = entry.path(key).isTextual() || !entry.path(key).isEmpty();
            if (given && !key.equals("type") && !own.contains(key)) {
                throw new BadSetting(key, "does not belong to a receiver of type " + typeOf(type));
            }
        }
        BadSetting.within("remindMinutes", requireNonNullElse(shared.remindMinutes(), 0), 0, 10_080);
        return (ReceiverSettings) context.readTreeAsValue(((ObjectNode) entry).retain(own), type);
    }

    static String typeOf(Class<?> settings) {
        return settings.getNestHost().getSimpleName().replace("Receiver", "").toLowerCase(Locale.ROOT);
    }

    private static Class<?> typeNamed(String name) {
        List<String> names = TYPES.stream().map(ReceiverSettingsReader::typeOf).toList();
        int index = names.indexOf(name.strip().toLowerCase(Locale.ROOT));
        if (index < 0) {
            throw new BadSetting("type", "must be one of: " + String.join(", ", names));
        }
        return TYPES.get(index);
    }

    private static List<String> keysOf(Class<?> settings) {
        return Stream.of(settings.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
    }
}
