package io.ampwatch.streams.stages;

import io.ampwatch.rules.assembly.Assembler;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.topology.ProcessorIo;
import io.ampwatch.streams.topology.Stage;
import io.ampwatch.transport.kafka.Topic;
import java.time.Instant;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;

/**
 * Feeds single-AMP readings to the {@link Assembler}. Its clock is the arrival time of each record. The timer only
 * appends a tick to the input, so a sample is never given up on while its readings wait in a backlog.
 */
public final class AssembleStage implements Stage.Handler<SpecificRecord> {
    private final ProcessorIo io;
    private final Assembler assembler;

    private AssembleStage(ProcessorIo io) {
        this.io = io;
        assembler = new Assembler(
                io.store(StoreSpec.OPEN_SAMPLES), io.store(StoreSpec.READING_BLOCKS), io.store(StoreSpec.DEADLINES));
        io.everySecond(this::tickIfDue);
    }

    public static Stage<SpecificRecord> stage() {
        return new Stage<>(
                "assemble",
                Topic.AMP_READINGS,
                new AvroSerde<>(List.of(AmpReading.class, SpaceEvent.class, Tick.class)),
                List.of(StoreSpec.OPEN_SAMPLES, StoreSpec.READING_BLOCKS, StoreSpec.DEADLINES),
                AssembleStage::new);
    }

    @Override
    public void advance(Instant arrival) {
        assembler.advance(arrival, this::passOn);
    }

    @Override
    public void handle(SpecificRecord input, Instant arrival) {
        if (input instanceof AmpReading reading) {
            Contract.check(reading, arrival);
            assembler.add(reading, arrival).ifPresent(this::passOn);
        } else if (input instanceof SpaceEvent event) {
            // A round's end comes this way so that it stays behind the round's readings.
            Contract.check(event, arrival);
            passOn(event);
        } else {
            tickIfDue(arrival);
        }
    }

    private void passOn(SpaceEvent event) {
        io.write(Outputs.SPACE_EVENTS, event);
    }

    private void tickIfDue(Instant now) {
        if (assembler.isDue(now)) {
            io.write(Outputs.READING_TICKS, new Tick());
        }
    }
}
