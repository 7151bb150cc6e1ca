package io.ampwatch.streams;

import io.ampwatch.rules.Policy;
import io.ampwatch.rules.tables.TableVerdicts;
import io.ampwatch.rules.tables.TableWatch;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.TableContract;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.registry.Wire;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Feeds table telemetry to {@link TableWatch} and writes out its verdicts. */
final class TableProcessor implements Processor<byte[], byte[], byte[], byte[]>, TableVerdicts {
    static final String NAME = "judge-tables";

    private static final AvroSerde<TableEvent> INPUT = AvroSerde.of(TableEvent.class);

    private final Wire wire;
    private final int partitions;
    private final Policy policy;
    private final MeterRegistry meters;
    private final Outcomes outcomes;

    private TableWatch watch;
    private Exchange exchange;
    private Ticks ticks;

    TableProcessor(Wire wire, int partitions, Policy policy, MeterRegistry meters) {
        this.wire = wire;
        this.partitions = partitions;
        this.policy = policy;
        this.meters = meters;
        outcomes = Outcomes.of("ampwatch.table.readings", "Readings of tables", meters);
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        watch = new TableWatch(
                new TableWatch.Stores(
                        StoreSpec.TABLES.open(context),
                        StoreSpec.TABLE_DATABASES.open(context),
                        StoreSpec.TABLE_SYSTEMS.open(context),
                        StoreSpec.TABLE_INDEX.open(context)),
                policy,
                this);
        exchange = new Exchange(NAME, Topic.TABLE_TELEMETRY, wire, context, meters);
        ticks = new Ticks(
                context, watch::awaitingTick, system -> exchange.telemetry(new TableEvent(system, new Tick())));
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        exchange.read(record, INPUT, this::handle);
    }

    private void handle(TableEvent event, Instant arrival) {
        TableContract.check(event, arrival);
        if (exchange.isAstray(event.getSystem(), partitions)) {
            exchange.telemetry(event);
        } else {
            ticks.note(event.getSystem(), event.getEvent());
            watch.take(event, arrival);
        }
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
        (news ? outcomes.judged() : outcomes.ignored()).increment();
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
    public void receipt(Receipt receipt) {
        exchange.receipt(receipt);
    }

    @Override
    public void tickWanted(String system) {
        ticks.want(system);
    }
}
