package io.ampwatch.cli.service;

import io.ampwatch.cli.cluster.KafkaErrors;
import io.ampwatch.schemas.refusals.BadUsage;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which parts of a service are waiting, and whether one has failed for good. */
final class Health {
    private static final Logger LOG = LoggerFactory.getLogger(Health.class);

    private static final String START_UP = "start-up";
    private static final Duration REPORT_PAUSE = Duration.ofSeconds(15);

    private final Map<String, BooleanSupplier> readiness = new ConcurrentSkipListMap<>(Map.of(START_UP, () -> false));
    private final BlockingQueue<Throwable> fatal = new LinkedBlockingQueue<>();
    private final Lifetime lifetime;
    private final Path libraryLog;
    private volatile List<String> reported = List.of();
    private Instant nextReport = Instant.now().plus(REPORT_PAUSE);

    Health(Lifetime lifetime, Path libraryLog, MeterRegistry meters) {
        this.lifetime = lifetime;
        this.libraryLog = libraryLog;
        lifetime.atEnd(() -> {
            if (!readiness.containsKey(START_UP)) {
                LOG.info("Stopped.");
            }
        });
        Gauge.builder("ampwatch.ready", () -> reported.isEmpty() && !readiness.containsKey(START_UP) ? 1 : 0)
                .description("0 while a part of this instance was last found waiting.")
                .register(meters);
    }

    void add(String part, BooleanSupplier isReady) {
        readiness.put(part, isReady);
    }

    void allAdded() {
        readiness.remove(START_UP);
    }

    void fail(Throwable cause) {
        fatal.add(cause);
    }

    List<String> waitingFor() {
        return readiness.entrySet().stream()
                .filter(part -> !part.getValue().getAsBoolean())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Waits so long, unless a part fails for good: a process that lived on without it would be blind. */
    void watch(Duration time) throws InterruptedException {
        Throwable cause = fatal.poll(time.toMillis(), TimeUnit.MILLISECONDS);
        if (cause != null) {
            LibraryLog.DETAILS.error("A part failed for good.", cause);
            lifetime.keepTemporaryFolders();
            throw new BadUsage("a part failed for good (" + KafkaErrors.cause(cause) + "); see " + libraryLog);
        }
        if (Instant.now().isAfter(nextReport)) {
            report();
        }
    }

    /** Kafka's clients retry in silence, so an outage would not show in the log otherwise. */
    private void report() {
        List<String> waitingFor = waitingFor();
        if (!waitingFor.equals(reported) && !lifetime.isEnding()) {
            LOG.info(
                    "{}.",
                    waitingFor.isEmpty() ? "All parts are working" : "Waiting for " + String.join(", ", waitingFor));
        }
        reported = waitingFor;
        nextReport = Instant.now().plus(REPORT_PAUSE);
    }
}
