package io.ampwatch.streams.topology;

import static java.util.Objects.requireNonNull;

import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Set;
import org.apache.kafka.streams.processor.Cancellable;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.ProcessingContext;
import org.jspecify.annotations.Nullable;

/**
 * Has a task commit ahead of its application's interval, since readers see only what is committed. That leaves the long
 * interval to a task that is busy with samples that change no alert.
 */
public final class EarlyCommits {
    /** Input that has waited this long has more behind it. A commit for each page would let that backlog grow. */
    private static final Duration BEHIND = Duration.ofMillis(100);

    private static final Duration SOON = Duration.ofMillis(200);

    /** A task that has read nothing for this long has caught up. */
    private static final Duration QUIET = Duration.ofMillis(50);

    /** Alerts, receipts, and what the applications pass on to themselves. */
    private static final Set<Topic> AWAITED =
            EnumSet.of(Topic.ALERTS, Topic.SINK_ORDERS, Topic.SPACE_TELEMETRY, Topic.AMP_READINGS);

    private final ProcessingContext context;
    private Instant lastArrival = Instant.EPOCH;
    private long lastReadMillis;
    private boolean awaited;
    private @Nullable Cancellable timer;

    EarlyCommits(ProcessingContext context) {
        this.context = context;
    }

    /** For a page. The commit follows the present record, unless more input is waiting. */
    public void atOnce() {
        if (Math.abs(context.currentSystemTimeMs() - lastArrival.toEpochMilli()) < BEHIND.toMillis()) {
            context.commit();
        }
    }

    void read(Instant arrival) {
        lastArrival = arrival;
        lastReadMillis = context.currentSystemTimeMs();
    }

    void wrote(Topic topic) {
        awaited |= AWAITED.contains(topic);
        if (timer == null) {
            timer = context.schedule(SOON, PunctuationType.WALL_CLOCK_TIME, this::commitIfWanted);
        }
    }

    private void commitIfWanted(long nowMillis) {
        if (awaited || nowMillis - lastReadMillis >= QUIET.toMillis()) {
            requireNonNull(timer).cancel();
            timer = null;
            awaited = false;
            context.commit();
        }
    }
}
