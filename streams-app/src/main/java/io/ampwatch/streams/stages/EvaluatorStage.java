package io.ampwatch.streams.stages;

import io.ampwatch.rules.alerts.Discrepancy;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.episodes.EpisodeRecorder;
import io.ampwatch.rules.evaluation.Evaluator;
import io.ampwatch.rules.evaluation.EvaluatorOutput;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.schemas.names.InputNames;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.streams.audit.Discrepancies;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.topology.Output;
import io.ampwatch.streams.topology.ProcessorIo;
import io.ampwatch.streams.topology.Stage;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.threads.ClockSteps;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * The shell around an {@link Evaluator}, which the stages of spaces and of tables share. It keeps each system on one
 * partition, and turns the wall clock into ticks. A tick is input that queues behind any backlog, so a pause or a
 * replay changes no verdict.
 */
abstract class EvaluatorStage<E extends SpecificRecord> implements Stage.Handler<E>, EvaluatorOutput {
    /** A tick that has not come back by then is sent again. HistoryRetention may have dropped it. */
    private static final Duration TICK_TIMEOUT = Duration.ofMinutes(1);

    final ProcessorIo io;
    private final RefusalNotes refusals;

    private final Output<E, E> input;
    private final Counter judged;
    private final Counter ignored;
    private final Map<String, Instant> tickSentAt = new HashMap<>();
    private final ClockSteps steps = new ClockSteps(InstantSource.system());
    private final ReadPosition position;
    private final EpisodeRecorder episodes = new EpisodeRecorder(this::describe, this::history);
    private Instant since;

    /** The counter is named after the readings that the stage judges. */
    EvaluatorStage(ProcessorIo io, Output<E, E> input, String counter, String readings) {
        this.io = io;
        this.input = input;
        Meter.MeterProvider<Counter> outcomes = Counter.builder(counter)
                .description(readings + " that were judged, or ignored as old or repeated.")
                .withRegistry(io.meters());
        judged = outcomes.withTag("outcome", "judged");
        ignored = outcomes.withTag("outcome", "ignored");
        refusals = new RefusalNotes(io, input.topic());
        position = new ReadPosition(io.store(StoreSpec.POSITION));
        since = io.now();
        io.everySecond(now -> evaluator().awaitingTick(now, runningSince()).stream()
                .filter(this::isHere)
                .forEach(this::tickWanted));
    }

    /** Writes again what the audit of the alerts topic misses there, once a second. */
    final void mend(Discrepancies found, Policy policy, Predicate<Subject> judges) {
        found.discard();
        // An alert that is newer than the state stands until the next sample decides.
        Predicate<Discrepancy> isOwn = one -> !Discrepancies.isOfHistory(one)
                && judges.test(one.subject())
                && isHere(one.subject().system())
                && !evaluator().isBehind(one.subject());
        io.everySecond(
                now -> found.mend(isOwn, evaluator()::firing, policy, now).forEach(this::alert));
    }

    abstract Evaluator<E> evaluator();

    /** An event of this stage's input. */
    abstract E event(String system, Object content);

    /** The update of a firing alert's episode. */
    Episode describe(Alert alert) {
        return EpisodeUpdates.of(alert);
    }

    /** Where the changes of this alert go. */
    abstract Output<Alert, Alert> changesOf(Alert alert);

    /** Where its latest wording goes. */
    abstract Output<Alert, Alert> wordingsOf(Alert alert);

    /** Clients in other languages hash keys differently. Judged where it lies, a system's state would split in two. */
    final void evaluate(E event, String system, Object payload, Instant arrival) {
        if (!isHere(system)) {
            io.write(input, event);
            return;
        }

        if (payload instanceof Tick) {
            tickSentAt.remove(Names.fold(system));
        }
        if (isVerdictOnFeed(payload) && !InputNames.isInput(system)) {
            refusals.suspect(arrival).ifPresent(note -> evaluator().take(event(system, note), arrival));
        }
        evaluator().take(event, arrival);
    }

    /** Tells the evaluator of a dead letter. The system and the content are null if it could not be decoded. */
    final void refuse(@Nullable String system, @Nullable Object content, String reason, Instant arrival) {
        refusals.add(
                system, content, reason, arrival, (meant, note) -> evaluate(event(meant, note), meant, note, arrival));
    }

    @Override
    public final boolean hasRead(long offset, Instant arrival) {
        return position.hasRead(offset, arrival);
    }

    /** Each system has one tick under way at most, or a backlog would end in a pile of slices that no transaction fits. */
    @Override
    public final void tickWanted(String system) {
        Instant sentAt = tickSentAt.getOrDefault(Names.fold(system), Instant.EPOCH);
        if (Duration.between(sentAt, io.now()).abs().compareTo(TICK_TIMEOUT) >= 0) {
            tickSentAt.put(Names.fold(system), io.now());
            io.write(
                    input,
                    event(
                            system,
                            new Tick(Duration.between(runningSince(), io.now()).toMillis())));
        }
    }

    /** A change is a wording too. Else an earlier wording of the same sample would pass for the latest. */
    @Override
    public final void alert(Alert alert) {
        io.write(changesOf(alert), alert);
        if (alert.getState() == AlertState.FIRING) {
            current(alert);
            if (alert.getSeverity() == Severity.CRITICAL) {
                io.commits().atOnce();
            }
        } else {
            io.delete(wordingsOf(alert), alert);
            episodes.take(alert);
        }
    }

    @Override
    public final void reworded(Alert alert) {
        alert(alert);
    }

    @Override
    public final void current(Alert alert) {
        io.write(wordingsOf(alert), alert);
        episodes.take(alert);
    }

    @Override
    public final void feed(FeedStatus feed) {
        io.write(Outputs.FEEDS, feed);
    }

    @Override
    public final void history(SpecificRecord event) {
        io.write(Outputs.HISTORY, event);
    }

    @Override
    public final void counted(boolean wasJudged) {
        (wasJudged ? judged : ignored).increment();
    }

    @Override
    public final void receipt(Receipt receipt) {
        io.write(Outputs.RECEIPTS, input.topic().suffix() + "/" + io.partition(), receipt);
    }

    /** A step of the clock counts as a start. Else a step forward would make every feed look long overdue. */
    private Instant runningSince() {
        if (!steps.take().isZero()) {
            since = Instant.now();
        }
        return since;
    }

    private boolean isHere(String system) {
        return Topic.partitionOf(system, io.partitions()) == io.partition();
    }

    private static boolean isVerdictOnFeed(Object payload) {
        return payload instanceof RoundEnd || payload instanceof TableRoundEnd || payload instanceof Tick;
    }
}
