package io.ampwatch.sink;

import static java.util.Objects.requireNonNull;

import io.ampwatch.sink.receivers.NotAccepted;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How one receiver fares, in metrics and in the log. Its gauges last for one term. */
final class DeliveryMeters implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DeliveryMeters.class);
    private static final Duration COMPLAINT_PAUSE = Duration.ofMinutes(1);

    final AtomicInteger waiting = new AtomicInteger();
    final AtomicInteger setAside = new AtomicInteger();

    private final String receiver;
    private final MeterRegistry meters;
    private final List<Gauge> gauges;
    private final Map<String, Counter> messages;
    private volatile Instant failingSince = Instant.MAX;
    private Instant quietUntil = Instant.MIN;

    DeliveryMeters(String receiver, MeterRegistry meters) {
        this.receiver = receiver;
        this.meters = meters;
        gauges = List.of(
                gauge("waiting", "Alerts that the receiver is owed.", waiting::get),
                gauge("refused", "Alerts that it has refused for good, and that are set aside.", setAside::get),
                gauge(
                        "failing",
                        "1 if it did not accept the latest message.",
                        () -> failingSince.equals(Instant.MAX) ? 0 : 1));
        messages = Stream.of("accepted", "failed", "refused")
                .collect(Collectors.toMap(
                        outcome -> outcome,
                        outcome -> Counter.builder("ampwatch.messages")
                                .description("Attempts to send a message.")
                                .tags("receiver", receiver, "outcome", outcome)
                                .register(meters)));
    }

    boolean hasFailedSince(Instant time) {
        return !failingSince.isAfter(time);
    }

    void accepted() {
        requireNonNull(messages.get("accepted")).increment();
        recovered();
    }

    /** Nothing is left that could fail. */
    void recovered() {
        failingSince = Instant.MAX;
    }

    void notAccepted(NotAccepted failure, Instant now) {
        boolean passing = failure.kind() == NotAccepted.Kind.MAY_PASS;
        requireNonNull(messages.get(passing ? "failed" : "refused")).increment();
        failingSince = Collections.min(List.of(failingSince, now));
        if (!now.isBefore(quietUntil)) {
            quietUntil = now.plus(COMPLAINT_PAUSE);
            LOG.warn(
                    "Receiver {} did not accept a message ({}). {}",
                    receiver,
                    failure.reason(),
                    passing ? "Retrying; " + waiting + " waiting." : "That is final: see 'ampwatch refused'.");
        }
    }

    @Override
    public void close() {
        gauges.forEach(meters::remove);
    }

    private Gauge gauge(String name, String help, Supplier<Number> value) {
        return Gauge.builder("ampwatch.receiver." + name, value)
                .description(help)
                .tag("receiver", receiver)
                .register(meters);
    }
}
