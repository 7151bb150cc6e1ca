package io.ampwatch.console.api;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.BadUsage;
import io.javalin.http.Context;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads the JSON bodies of requests. Whatever is wrong with one throws a {@link BadRequest}. */
final class Bodies {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .build();

    private Bodies() {}

    /** {@code fields} tells a user what the body must have. {@code meaning} may refuse it with a {@link BadUsage}. */
    static <B, T> T read(Context request, Class<B> type, String fields, Function<B, T> meaning) {
        try {
            return meaning.apply(Optional.ofNullable(JSON.readValue(request.body(), type))
                    .orElseThrow(() -> new BadRequest("the body is null")));
        } catch (BadUsage e) {
            throw new BadRequest((e instanceof BadSetting bad ? bad.key() + " " : "") + e.getMessage());
        } catch (JsonProcessingException e) {
            throw new BadRequest("the body must be an object with " + fields);
        }
    }

    static Instant time(String key, @Nullable String text) {
        try {
            return Instant.parse(BadSetting.required(key, text));
        } catch (DateTimeException e) {
            throw new BadSetting(key, "must be a time such as 2026-03-02T18:00:00Z");
        }
    }
}
