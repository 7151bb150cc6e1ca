package io.ampwatch.cli.service;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.eclipse.jetty.http.HttpHeader;
import org.eclipse.jetty.http.HttpMethod;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.server.Handler;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.util.Callback;
import org.eclipse.jetty.util.NanoTime;

/**
 * Works out each kind of answer on a few threads of its own, and leaves the sending to the {@link Outbox}. That bounds
 * the memory of answers in the making, and no kind waits for another. Jetty's QoSHandler would not do: it counts a
 * request until its client has read the answer.
 */
final class Lanes extends Handler.Wrapper {
    /** By then the console's pages and Prometheus have given up. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    private final ExecutorService scrapes = lane("scrapes", 1);
    private final ExecutorService downloads = lane("downloads", 1);
    private final ExecutorService reports = lane("reports", 1);
    private final ExecutorService kafkaCalls = lane("kafka-calls", 4);
    private final ExecutorService pages = lane("pages", 2);
    private final Outbox outbox = new Outbox();

    @Override
    public boolean handle(Request request, Response response, Callback done) {
        long queuedAt = NanoTime.now();
        laneOf(request).execute(() -> {
            if (NanoTime.since(queuedAt) > LONGEST_WAIT.toNanos()) {
                response.setStatus(HttpStatus.SERVICE_UNAVAILABLE_503);
                response.getHeaders().put(HttpHeader.CONTENT_TYPE, "application/json");
                Content.Sink.write(response, true, "{\"error\":\"the service has too many requests\"}", done);
            } else {
                answer(request, response, done);
            }
        });
        return true;
    }

    @Override
    protected void doStop() throws Exception {
        List.of(scrapes, downloads, reports, kafkaCalls, pages).forEach(ExecutorService::shutdownNow);
        super.doStop();
    }

    private Executor laneOf(Request request) {
        String path = Request.getPathInContext(request);
        if (!HttpMethod.GET.is(request.getMethod()) && !HttpMethod.HEAD.is(request.getMethod())) {
            return kafkaCalls;
        }
        return switch (path.replaceFirst("/$", "")) {
            case "/healthz", "/readyz" -> Runnable::run;
            case "/metrics" -> scrapes;
            case "/api/tables.csv", "/api/statistics.sql" -> downloads;
            case "/api/history", "/api/capacity", "/api/reclaim.sql", "/api/unmatched", "/api/statistics" -> reports;
            case "/api/table" -> kafkaCalls;
            default -> pages;
        };
    }

    private void answer(Request request, Response response, Callback done) {
        try {
            HeldResponse held = new HeldResponse(request, response);
            if (!super.handle(request, held, Callback.from(() -> send(request, held, done), done::failed))) {
                Response.writeError(request, response, done, HttpStatus.NOT_FOUND_404);
            }
        } catch (Exception e) {
            done.failed(e);
        }
    }

    private void send(Request request, HeldResponse held, Callback done) {
        try {
            outbox.send(request, held.getWrapped(), held.finish(), done);
        } catch (IOException e) {
            done.failed(e);
        }
    }

    private static ExecutorService lane(String name, int threads) {
        return Executors.newFixedThreadPool(threads, task -> new Thread(task, "http-" + name));
    }
}
