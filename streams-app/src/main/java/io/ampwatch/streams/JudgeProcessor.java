package io.ampwatch.streams;

import io.ampwatch.rules.SpaceWatch;
import io.ampwatch.rules.SpaceWatch.Verdict;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Instant;
import java.util.function.ToIntFunction;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Feeds telemetry to {@link SpaceWatch} and writes out its verdicts. */
final class JudgeProcessor implements Processor<byte[], byte[], byte[], byte[]> {
    static final String NAME = "judge";

    private static final AvroSerde<SpaceEvent> INPUT = AvroSerde.of(SpaceEvent.class);

    private final int partitions;
    private final ToIntFunction<String> softLimitPercent;
    private final MeterRegistry meters;
    private final Counter judged;
    private final Counter ignored;
    private int partition;
    private SpaceWatch watch;
    private Outputs outputs;

    JudgeProcessor(int partitions, ToIntFunction<String> softLimitPercent, MeterRegistry meters) {
        this.partitions = partitions;
        this.softLimitPercent = softLimitPercent;
        this.meters = meters;
        judged = samples("judged", meters);
        ignored = samples("ignored", meters);
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        partition = context.taskId().partition();
        watch = new SpaceWatch(StoreSpec.SPACES.open(context), StoreSpec.SYSTEMS.open(context), softLimitPercent);
        outputs = new Outputs(NAME, Topic.TELEMETRY, context, meters);
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        try {
            SpaceEvent event = INPUT.decode(record.value());
            Contract.check(event, Instant.ofEpochMilli(record.timestamp()));
            handle(event);
        } catch (Refusal reason) {
            outputs.deadLetter(record, reason);
        }
    }

    private void handle(SpaceEvent event) {
        if (Topic.partitionOf(event.getSystem(), partitions) != partition) {
            // Clients in other languages hash keys differently. Judged here, the system's state would split in two.
            outputs.telemetry(event);
        } else if (event.getEvent() instanceof SpaceSample sample) {
            watch.judge(event.getSystem(), sample).ifPresentOrElse(this::publish, ignored::increment);
        } else if (event.getEvent() instanceof RoundEnd round) {
            watch.endRound(event.getSystem(), round);
        }
    }

    private void publish(Verdict verdict) {
        outputs.status(verdict.status());
        verdict.alerts().forEach(outputs::alert);
        judged.increment();
    }

    private static Counter samples(String outcome, MeterRegistry meters) {
        return Counter.builder("ampwatch.samples")
                .description("Samples that were judged, or ignored as old or repeated.")
                .tag("outcome", outcome)
                .register(meters);
    }
}
