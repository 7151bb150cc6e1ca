package io.ampwatch.console.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ampwatch.console.caches.Unreadable;
import io.ampwatch.console.history.HistoryUnavailable;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.registry.RegistryOutage;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import io.javalin.http.ServiceUnavailableResponse;
import java.util.List;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** The status and the words with which the API answers each way in which a request can fail. */
public final class Failures {
    record Failure(
            String error,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> unreadable) {}

    private Failures() {}

    public static void route(RoutesConfig routes) {
        routes.exception(HistoryUnavailable.class, (e, request) -> fail(request, 503, e.getMessage()));
        routes.exception(ServiceUnavailableResponse.class, (e, request) -> fail(request, 503, e.getMessage()));
        routes.exception(BadRequest.class, (e, request) -> fail(request, 400, e.getMessage()));
        routes.exception(NotFoundResponse.class, (e, request) -> fail(request, 404, e.getMessage()));
        routes.exception(ConflictResponse.class, (e, request) -> fail(request, 409, e.getMessage()));
        routes.exception(
                BadRecord.class,
                (e, request) -> fail(request, 503, "a record in Kafka cannot be read: " + e.getMessage()));
        routes.exception(
                RegistryOutage.class,
                (e, request) -> fail(request, 503, "the schema registry cannot be used just now"));
        routes.exception(KafkaException.class, (e, request) -> fail(request, 503, "Kafka cannot be used just now"));
    }

    /** Lets each answer of the API tell what the caches lack. */
    public static void watch(RoutesConfig routes, Supplier<Unreadable> unreadable) {
        routes.before("/api/*", request -> request.attribute(Unreadable.class.getName(), unreadable.get()));
    }

    private static void fail(Context request, int status, @Nullable String problem) {
        Replies.json(
                request.status(status),
                new Failure(String.valueOf(problem), Replies.unreadable(request).all()));
    }
}
