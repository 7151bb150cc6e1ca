package io.ampwatch.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.schemas.encoding.Json;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.ServiceUnavailableResponse;
import java.time.Instant;
import java.util.function.Supplier;

/** The forms in which the API answers. */
final class Replies {
    /** Each answer tells the time, and whether what it was made from is up to date. */
    record Answer(@JsonUnwrapped Object view, Instant now, boolean current) {}

    private Replies() {}

    static void send(Context request, Object view, boolean current) {
        json(request, new Answer(view, Instant.now(), current));
    }

    /** Caches that are still loading give no answer, since it could pass for a whole one. */
    static void answer(Context request, Freshness freshness, Supplier<Object> view) {
        if (freshness == Freshness.LOADING) {
            throw notCaughtUp();
        }
        send(request, view.get(), freshness == Freshness.CURRENT);
    }

    static void download(Context request, String name, String type, String text) {
        request.header("Content-Disposition", "attachment; filename=" + name)
                .contentType(type + "; charset=utf-8")
                .result(text.getBytes(UTF_8));
    }

    static HttpResponseException notCaughtUp() {
        return new ServiceUnavailableResponse("the console has not caught up with Kafka");
    }

    static void json(Context request, Object answer) {
        request.contentType("application/json")
                .result(Json.of(answer).toString().getBytes(UTF_8));
    }
}
