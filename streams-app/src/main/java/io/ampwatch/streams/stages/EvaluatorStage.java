package io.ampwatch.streams.stages;

import io.ampwatch.rules.evaluation.Evaluator;
import io.ampwatch.rules.evaluation.EvaluatorOutput;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.streams.topology.Output;
import io.ampwatch.streams.topology.ProcessorIo;
import io.ampwatch.streams.topology.Stage;
import io.ampwatch.transport.kafka.Topic;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;

/**
 * The shell around an {@link Evaluator}, which the stages of spaces and of tables share. It keeps each system on one
 * partition, and turns the wall clock into ticks. A tick is input that queues behind any backlog, so a pause or a
 * replay changes no verdict.
 */
abstract class EvaluatorStage<E extends SpecificRecord> implements Stage.Handler<E>, EvaluatorOutput {
    /** A tick that has not come back by then is sent again. Retention may have dropped it. */
    private static final Duration TICK_TIMEOUT = Duration.ofMinutes(1);

    final ProcessorIo io;

    private final Output<E, E> input;
    private final Counter judged;
    private final Counter ignored;
    private final Map<String, Instant> tickSentAt = new HashMap<>();

    /** The counter is named after the readings that the stage judges. */
    EvaluatorStage(ProcessorIo io, Output<E, E> input, String counter, String readings) {
        this.io = io;
        this.input = input;
        Meter.MeterProvider<Counter> outcomes = Counter.builder(counter)
                .description(readings + " that were judged, or ignored as old or repeated.")
                .withRegistry(io.meters());
        judged = outcomes.withTag("outcome", "judged");
        ignored = outcomes.withTag("outcome", "ignored");
        Instant since = io.now();
        io.everySecond(now -> evaluator().awaitingTick(now, since).forEach(this::tickWanted));
    }

    abstract Evaluator<E> evaluator();

    abstract E tick(String system);

    /** Where the changes of this alert go. */
    abstract Output<Alert, Alert> changesOf(Alert alert);

    /** Where its latest wording goes. */
    abstract Output<Alert, Alert> wordingsOf(Alert alert);

    /** Clients in other languages hash keys differently. Judged where it lies, a system's state would split in two. */
    final void evaluate(E event, String system, Object payload, Instant arrival) {
        if (Topic.partitionOf(system, io.partitions()) != io.partition()) {
            io.write(input, event);
            return;
        }
        if (payload instanceof Tick) {
            tickSentAt.remove(Names.fold(system));
        }
        evaluator().take(event, arrival);
    }

    /** Each system has one tick under way at most, or a backlog would end in a pile of slices that no transaction fits. */
    @Override
    public final void tickWanted(String system) {
        if (!io.now()
                .isBefore(tickSentAt
                        .getOrDefault(Names.fold(system), Instant.EPOCH)
                        .plus(TICK_TIMEOUT))) {
            tickSentAt.put(Names.fold(system), io.now());
            io.write(input, tick(system));
        }
    }

    /** A change is a wording too. Else an earlier wording of the same sample would pass for the latest. */
    @Override
    public final void alert(Alert alert) {
        io.write(changesOf(alert), alert);
        if (alert.getState() == AlertState.FIRING) {
            current(alert);
        } else {
            io.delete(wordingsOf(alert), alert);
        }
    }

    @Override
    public final void reworded(Alert alert) {
        alert(alert);
    }

    @Override
    public final void current(Alert alert) {
        io.write(wordingsOf(alert), alert);
    }

    @Override
    public final void feed(FeedStatus feed) {
        io.write(Outputs.FEEDS, feed);
    }

    @Override
    public final void counted(boolean wasJudged) {
        (wasJudged ? judged : ignored).increment();
    }

    @Override
    public final void receipt(Receipt receipt) {
        io.write(Outputs.RECEIPTS, input.topic().suffix() + "/" + io.partition(), receipt);
    }
}
