package io.ampwatch.streams;

import io.ampwatch.rules.Policy;
import io.ampwatch.rules.tables.TableVerdicts;
import io.ampwatch.rules.tables.TableWatch;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.TableContract;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.registry.Wire;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Feeds table telemetry to {@link TableWatch} and writes out its verdicts. The timer only appends ticks to the input. */
final class TableProcessor implements Processor<byte[], byte[], byte[], byte[]>, TableVerdicts {
    static final String NAME = "judge-tables";

    private static final AvroSerde<TableEvent> INPUT = AvroSerde.of(TableEvent.class);
    private static final Duration TIMER = Duration.ofSeconds(1);

    /** A tick that has not come back by then is sent again. Retention may have dropped it. */
    private static final long TICK_PATIENCE_MILLIS = Duration.ofMinutes(1).toMillis();

    private final Wire wire;
    private final int partitions;
    private final Policy policy;
    private final MeterRegistry meters;
    private final Counter judged;
    private final Counter ignored;

    /** One tick at a time for each system, or a backlog would end in a pile of slices that no transaction fits. */
    private final Map<String, Long> ticksSent = new HashMap<>();

    private ProcessorContext<byte[], byte[]> context;
    private TableWatch watch;
    private Exchange exchange;

    TableProcessor(Wire wire, int partitions, Policy policy, MeterRegistry meters) {
        this.wire = wire;
        this.partitions = partitions;
        this.policy = policy;
        this.meters = meters;
        judged = readings("judged", meters);
        ignored = readings("ignored", meters);
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        this.context = context;
        watch = new TableWatch(
                new TableWatch.Stores(
                        StoreSpec.TABLES.open(context),
                        StoreSpec.TABLE_DATABASES.open(context),
                        StoreSpec.TABLE_SYSTEMS.open(context),
                        StoreSpec.TABLE_INDEX.open(context)),
                policy,
                this);
        exchange = new Exchange(NAME, Topic.TABLE_TELEMETRY, wire, context, meters);
        ticksSent.clear();
        Instant since = Instant.ofEpochMilli(context.currentSystemTimeMs());
        context.schedule(
                TIMER,
                PunctuationType.WALL_CLOCK_TIME,
                now -> watch.awaitingTick(Instant.ofEpochMilli(now), since).forEach(this::tickWanted));
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        exchange.read(record, INPUT, this::handle);
    }

    private void handle(TableEvent event, Instant arrival) {
        TableContract.check(event, arrival);
        if (exchange.isAstray(event.getSystem(), partitions)) {
            exchange.telemetry(event);
            return;
        }
        if (event.getEvent() instanceof Tick) {
            ticksSent.remove(Names.fold(event.getSystem()));
        }
        watch.take(event, arrival);
    }

    /** Advice has a topic of its own, so that no page ever waits behind a million findings. */
    @Override
    public void alert(Alert alert) {
        exchange.alert(alert.getSeverity() == Severity.INFO ? Topic.TABLE_ALERTS : Topic.ALERTS, alert);
    }

    @Override
    public void reworded(Alert alert) {
        alert(alert);
    }

    @Override
    public void status(TableStatus status) {
        exchange.status(status);
    }

    @Override
    public void feed(FeedStatus feed) {
        exchange.feed(feed);
    }

    @Override
    public void reading(boolean news) {
        (news ? judged : ignored).increment();
    }

    @Override
    public void gone(TableStatus status) {
        exchange.tombstone(status);
    }

    @Override
    public void culprits(String system, Culprits culprits) {
        exchange.telemetry(new SpaceEvent(system, culprits));
    }

    @Override
    public void tickWanted(String system) {
        long now = context.currentSystemTimeMs();
        if (now - ticksSent.getOrDefault(Names.fold(system), 0L) >= TICK_PATIENCE_MILLIS) {
            ticksSent.put(Names.fold(system), now);
            exchange.telemetry(new TableEvent(system, new Tick()));
        }
    }

    private static Counter readings(String outcome, MeterRegistry meters) {
        return Counter.builder("ampwatch.table.readings")
                .description("Readings of tables that were judged, or ignored as old or repeated.")
                .tag("outcome", outcome)
                .register(meters);
    }
}
