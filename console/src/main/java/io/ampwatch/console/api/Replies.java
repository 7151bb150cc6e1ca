package io.ampwatch.console.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.console.caches.Unreadable;
import io.ampwatch.schemas.encoding.Json;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.ServiceUnavailableResponse;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;

/** The forms in which the API answers. */
final class Replies {
    /** Each answer tells the time, and whether what it was made from is up to date and whole. */
    record Answer(
            @JsonUnwrapped Object view,
            Instant now,
            boolean current,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> unreadable) {}

    private Replies() {}

    static void send(Context request, Object view, boolean current) {
        json(
                request,
                new Answer(view, Instant.now(), current, unreadable(request).all()));
    }

    /** Caches that are still loading give no answer, since it could pass for a whole one. */
    static void answer(Context request, Freshness freshness, Supplier<Object> view) {
        if (freshness == Freshness.LOADING) {
            throw notCaughtUp();
        }
        send(request, view.get(), freshness == Freshness.CURRENT);
    }

    /** A file has no way to say that it lacks something. */
    static void download(Context request, String name, String type, String text) {
        List<String> lacking = unreadable(request).ofStatuses();
        if (!lacking.isEmpty()) {
            throw new ServiceUnavailableResponse("the file would be incomplete: " + String.join("; ", lacking));
        }
        request.header("Content-Disposition", "attachment; filename=" + name)
                .contentType(type + "; charset=utf-8")
                .result(text.getBytes(UTF_8));
    }

    /** Only caches that are up to date can tell that something does not exist. */
    static HttpResponseException unknown(Freshness freshness, String problem) {
        return freshness == Freshness.CURRENT ? new NotFoundResponse(problem) : notCaughtUp();
    }

    static Unreadable unreadable(Context request) {
        return requireNonNullElse(request.attribute(Unreadable.class.getName()), Unreadable.NOTHING);
    }

    static HttpResponseException notCaughtUp() {
        return new ServiceUnavailableResponse("the console has not caught up with Kafka");
    }

    static void json(Context request, Object answer) {
        request.contentType("application/json")
                .result(Json.of(answer).toString().getBytes(UTF_8));
    }
}
