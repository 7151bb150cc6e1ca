package io.ampwatch.streams;

import io.ampwatch.rules.Policy;
import io.ampwatch.rules.SpaceWatch;
import io.ampwatch.rules.Verdicts;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.registry.Wire;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.function.Supplier;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Feeds telemetry to {@link SpaceWatch} and writes out its verdicts. */
final class JudgeProcessor implements Processor<byte[], byte[], byte[], byte[]>, Verdicts {
    static final String NAME = "judge";

    private static final AvroSerde<SpaceEvent> INPUT = AvroSerde.of(SpaceEvent.class);

    private final Wire wire;
    private final int partitions;
    private final Policy policy;
    private final MeterRegistry meters;
    private final Outcomes outcomes;
    private SpaceWatch watch;
    private Exchange exchange;
    private Ticks ticks;

    JudgeProcessor(Wire wire, int partitions, Policy policy, MeterRegistry meters) {
        this.wire = wire;
        this.partitions = partitions;
        this.policy = policy;
        this.meters = meters;
        outcomes = Outcomes.of("ampwatch.samples", "Samples", meters);
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        watch = new SpaceWatch(
                new SpaceWatch.Stores(
                        StoreSpec.SPACES.open(context),
                        StoreSpec.SYSTEMS.open(context),
                        new RememberingStore<>(StoreSpec.ROUNDS.open(context)),
                        StoreSpec.CULPRITS.open(context),
                        StoreSpec.SESSIONS.open(context)),
                policy,
                this);
        exchange = new Exchange(NAME, Topic.TELEMETRY, wire, context, meters);
        ticks = new Ticks(
                context, watch::awaitingTick, system -> exchange.telemetry(new SpaceEvent(system, new Tick())));
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        exchange.read(record, INPUT, this::handle);
    }

    private void handle(SpaceEvent event, Instant arrival) {
        Contract.check(event, arrival);
        if (event.getEvent() instanceof Probe probe) {
            exchange.echo(probe);
        } else if (exchange.isAstray(event.getSystem(), partitions)) {
            exchange.telemetry(event);
        } else {
            ticks.note(event.getSystem(), event.getEvent());
            watch.take(event, arrival);
        }
    }

    @Override
    public void alert(Alert alert) {
        exchange.alert(Topic.ALERTS, alert);
    }

    @Override
    public void reworded(Alert alert) {
        alert(alert);
    }

    @Override
    public void room(String system, DatabaseRoom room) {
        exchange.telemetry(new TableEvent(system, room));
    }

    @Override
    public void status(SpaceStatus status) {
        exchange.status(status);
    }

    @Override
    public void picture(SpaceStatus status, Supplier<SpacePicture> picture) {
        exchange.picture(status, picture.get());
    }

    @Override
    public void feed(FeedStatus feed) {
        exchange.feed(feed);
    }

    @Override
    public void sample(boolean news) {
        (news ? outcomes.judged() : outcomes.ignored()).increment();
    }

    @Override
    public void gone(SpaceStatus status) {
        exchange.tombstone(status);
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
