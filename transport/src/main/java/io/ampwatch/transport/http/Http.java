package io.ampwatch.transport.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.refusals.BadSetting;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javax.net.ssl.SSLContext;

/** HTTP calls whose failures never show their URL, which may be a secret. No redirect is followed. */
public final class Http {
    /** A call that got no whole answer. Its message is the kind of fault alone. */
    public static final class NoAnswer extends Exception {
        NoAnswer(String kind) {
            super(kind, null, false, false);
        }
    }

    private Http() {}

    public static HttpClient client(SSLContext tls) {
        return HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(tls)
                .build();
    }

    public static String checkUrl(String key, String url) {
        try {
            URI uri = URI.create(url);
            HttpRequest.newBuilder(uri);
            BadSetting.within(key, uri.getPort(), -1, 65_535);
            return url;
        } catch (IllegalArgumentException | BadSetting e) {
            throw new BadSetting(key, "must be an http:// or https:// URL");
        }
    }

    /** A user and password in the URL become basic authentication. */
    public static HttpRequest.Builder request(URI url) {
        HttpRequest.Builder request = HttpRequest.newBuilder(url);
        return url.getUserInfo() == null ? request : request.header("Authorization", basic(url.getUserInfo()));
    }

    public static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(UTF_8));
    }

    /** Whether the same request may fare better later. */
    public static boolean mayPass(int status) {
        return status == 408 || status == 429 || status >= 500;
    }

    /** The client's own time-out ends with the headers, and would let an endless body hold the caller up. */
    public static <T> HttpResponse<T> send(
            HttpClient client, HttpRequest request, HttpResponse.BodyHandler<T> body, Duration timeout)
            throws NoAnswer, InterruptedException {
        Future<HttpResponse<T>> response = client.sendAsync(request, body);
        try {
            return response.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            throw new NoAnswer(requireNonNullElse(e.getCause(), e).getClass().getSimpleName());
        } catch (TimeoutException e) {
            throw new NoAnswer("no answer in time");
        } finally {
            response.cancel(true);
        }
    }
}
