package io.ampwatch.streams;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.Tick;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessorContext;

/**
 * Turns the wall clock into input. A tick queues behind any backlog, so a pause or a replay changes no verdict. Each
 * system has one under way at most, or a backlog would end in a pile of slices that no transaction fits.
 */
final class Ticks {
    private static final Duration TIMER = Duration.ofSeconds(1);

    /** A tick that has not come back by then is sent again. Retention may have dropped it. */
    private static final long PATIENCE_MILLIS = Duration.ofMinutes(1).toMillis();

    private final ProcessorContext<?, ?> context;
    private final Consumer<String> send;
    private final Map<String, Long> sentAt = new HashMap<>();

    /** {@code awaiting} gives the systems that want one now, if they have been watched since the second time. */
    Ticks(ProcessorContext<?, ?> context, BiFunction<Instant, Instant, List<String>> awaiting, Consumer<String> send) {
        this.context = context;
        this.send = send;
        Instant since = Instant.ofEpochMilli(context.currentSystemTimeMs());
        context.schedule(
                TIMER,
                PunctuationType.WALL_CLOCK_TIME,
                now -> awaiting.apply(Instant.ofEpochMilli(now), since).forEach(this::want));
    }

    void want(String system) {
        long now = context.currentSystemTimeMs();
        if (now - sentAt.getOrDefault(Names.fold(system), 0L) >= PATIENCE_MILLIS) {
            sentAt.put(Names.fold(system), now);
            send.accept(system);
        }
    }

    void note(String system, Object event) {
        if (event instanceof Tick) {
            sentAt.remove(Names.fold(system));
        }
    }
}
