package io.ampwatch.sink.receivers;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import io.ampwatch.transport.http.Http;
import io.ampwatch.transport.http.Tls;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A URL that takes JSON. Any 2xx is acceptance. */
final class Endpoint {
    static final Duration TIMEOUT = Duration.ofSeconds(10);
    static final JsonNodeFactory JSON = JsonNodeFactory.instance;

    private static final Set<Integer> BAD_CONTENT = Set.of(400, 413, 422);

    /** A mistaken Retry-After header must not keep pages back for long. */
    private static final Duration LONGEST_RETRY_AFTER = Duration.ofMinutes(15);

    private final URI url;
    private final HttpClient client;
    private final Set<Integer> refusals;

    /** Only {@code refusals} and bad content are final. Any other status, even 404, may be a deployment under way. */
    Endpoint(Secret url, @Nullable String caFile, Integer... refusals) {
        this.url = URI.create(url.value());
        this.refusals = Set.of(refusals);
        client = Http.client(Tls.context(caFile, null, null));
    }

    void post(String body, Map<String, String> headers) throws NotAccepted, InterruptedException {
        HttpRequest.Builder request = Http.request(url)
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        HttpResponse<Void> response;
        try {
            response = Http.send(client, request.build(), HttpResponse.BodyHandlers.discarding(), TIMEOUT);
        } catch (Http.NoAnswer e) {
            throw new NotAccepted(String.valueOf(e.getMessage()), NotAccepted.Kind.MAY_PASS);
        }
        int status = response.statusCode();
        if (status / 100 != 2) {
            Duration wait = response.headers()
                    .firstValue("Retry-After")
                    .map(Endpoint::retryAfter)
                    .orElse(Duration.ZERO);
            throw new NotAccepted("HTTP " + status, kind(status), Collections.min(List.of(wait, LONGEST_RETRY_AFTER)));
        }
    }

    void post(JsonNode body) throws NotAccepted, InterruptedException {
        post(body.toString(), Map.of());
    }

    private NotAccepted.Kind kind(int status) {
        if (BAD_CONTENT.contains(status)) {
            return NotAccepted.Kind.REFUSED_CONTENT;
        }
        return refusals.contains(status) ? NotAccepted.Kind.REFUSED : NotAccepted.Kind.MAY_PASS;
    }

    private static Duration retryAfter(String value) {
        try {
            return value.matches("\\d{1,18}")
                    ? Duration.ofSeconds(Long.parseLong(value))
                    : Duration.between(Instant.now(), DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from));
        } catch (DateTimeException e) {
            return Duration.ZERO;
        }
    }
}
