package io.ampwatch.benchmarks;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.transport.kafka.Topic;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Times critical alerts, from producing a sample at its limit to the webhook's receiving the page. */
final class PageTimer implements AutoCloseable {
    private static final Pattern NAME = Pattern.compile("FULL_\\d+_");

    private final BrokerInstance service;
    private final Feeder feeder;
    private final Map<String, CompletableFuture<Long>> arrivals = new ConcurrentHashMap<>();

    PageTimer(BrokerInstance service) {
        this.service = service;
        feeder = new Feeder(service, Topic.SPACE_TELEMETRY);
        service.onDelivery(body -> {
            long now = System.nanoTime();
            NAME.matcher(body)
                    .results()
                    .forEach(name -> requireNonNull(arrivals.get(name.group())).complete(now));
        });
    }

    /** Raises one critical alert, and gives the milliseconds until its page arrives. */
    CompletableFuture<Long> page() {
        String database = "FULL_" + arrivals.size() + "_";
        CompletableFuture<Long> arrival = new CompletableFuture<>();
        arrivals.put(database, arrival);
        SpaceSample sample = SpaceSample.newBuilder()
                .setDatabase(database)
                .setKind(SpaceKind.PERM)
                .setSampledAt(Instant.now())
                .setAmps(Rounds.AMPS)
                .setLimitBytes(1_000_000L * Rounds.AMPS)
                .setUsedBytes(IntStream.range(0, Rounds.AMPS)
                        .mapToObj(amp -> amp == 0 ? 1_000_000L : 0)
                        .toList())
                .build();
        long start = System.nanoTime();
        feeder.send(new SpaceEvent(Rounds.SYSTEM, sample));
        return arrival.thenApply(end -> (end - start) / 1_000_000).orTimeout(5, TimeUnit.MINUTES);
    }

    /** Times pages one after the other, with pauses that fall out of step with the service's commits. */
    List<Long> pages(int count) throws IOException, InterruptedException {
        List<Long> millis = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            millis.add(page().join());
            service.pause(Duration.ofMillis(i * 37L % 200));
        }
        return millis;
    }

    @Override
    public void close() {
        feeder.close();
    }
}
