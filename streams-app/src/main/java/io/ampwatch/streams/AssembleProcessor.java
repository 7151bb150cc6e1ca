package io.ampwatch.streams;

import io.ampwatch.rules.Assembler;
import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Topic;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.registry.Wire;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/**
 * Feeds single-AMP readings to the {@link Assembler}. Its clock is the arrival time of each record. The timer only
 * appends a tick to the input, so a sample is never given up on while its readings wait in a backlog.
 */
final class AssembleProcessor implements Processor<byte[], byte[], byte[], byte[]> {
    static final String NAME = "assemble";

    private static final AvroSerde<SpecificRecord> INPUT =
            new AvroSerde<>(List.of(AmpReading.class, SpaceEvent.class, Tick.class));
    private static final Duration TIMER = Duration.ofSeconds(1);

    private final Wire wire;
    private final MeterRegistry meters;
    private Assembler assembler;
    private Exchange exchange;

    AssembleProcessor(Wire wire, MeterRegistry meters) {
        this.wire = wire;
        this.meters = meters;
    }

    @Override
    public void init(ProcessorContext<byte[], byte[]> context) {
        assembler = new Assembler(
                StoreSpec.OPEN_SAMPLES.open(context),
                StoreSpec.READING_BLOCKS.open(context),
                StoreSpec.DEADLINES.open(context));
        exchange = new Exchange(NAME, Topic.READINGS, wire, context, meters);
        context.schedule(TIMER, PunctuationType.WALL_CLOCK_TIME, now -> tickIfDue(Instant.ofEpochMilli(now)));
    }

    @Override
    public void process(Record<byte[], byte[]> record) {
        assembler.advance(Instant.ofEpochMilli(record.timestamp()), exchange::telemetry);
        exchange.read(record, INPUT, this::handle);
    }

    private void handle(SpecificRecord input, Instant arrival) {
        if (input instanceof AmpReading reading) {
            Contract.check(reading, arrival);
            assembler.add(reading, arrival).ifPresent(exchange::telemetry);
        } else if (input instanceof SpaceEvent event) {
            // A round's end comes this way so that it stays behind the round's readings.
            Contract.check(event, arrival);
            exchange.telemetry(event);
        } else {
            tickIfDue(arrival);
        }
    }

    private void tickIfDue(Instant now) {
        if (assembler.isDue(now)) {
            exchange.tickReadings();
        }
    }
}
