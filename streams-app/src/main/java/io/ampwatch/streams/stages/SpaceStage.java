package io.ampwatch.streams.stages;

import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.episodes.SpaceWitness;
import io.ampwatch.rules.evaluation.Evaluator;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.alerts.Probes;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.Episode;
import io.ampwatch.schemas.avro.Probe;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.streams.audit.Discrepancies;
import io.ampwatch.streams.stores.DecodedStore;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.streams.topology.Output;
import io.ampwatch.streams.topology.ProcessorIo;
import io.ampwatch.streams.topology.Stage;
import io.ampwatch.transport.kafka.Topic;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Feeds space telemetry to the {@link SpaceEvaluator}, and writes out its verdicts. */
public final class SpaceStage extends EvaluatorStage<SpaceEvent> implements SpaceOutput {
    private final SpaceEvaluator evaluator;
    private final SpaceWitness witness;

    private SpaceStage(ProcessorIo io, Policy policy, Discrepancies found) {
        super(io, Outputs.SPACE_EVENTS, "ampwatch.samples", "Samples");
        SpaceStores stores = new SpaceStores(
                io.store(StoreSpec.SPACES),
                io.store(StoreSpec.SYSTEMS),
                new DecodedStore<>(io.store(StoreSpec.ROUNDS)),
                io.store(StoreSpec.CULPRITS),
                io.store(StoreSpec.SESSIONS),
                new DecodedStore<>(io.store(StoreSpec.SUMS)),
                io.store(StoreSpec.EXTREMES));
        evaluator = new SpaceEvaluator(stores, policy, this);
        witness = new SpaceWitness(stores, policy);
        mend(found, policy, subject -> !subject.ofTables());
    }

    public static Stage<SpaceEvent> stage(Policy policy, Discrepancies found) {
        return new Stage<>(
                "judge",
                Topic.SPACE_TELEMETRY,
                Outputs.SPACE_EVENTS.serde(),
                List.of(
                        StoreSpec.SPACES,
                        StoreSpec.SYSTEMS,
                        StoreSpec.ROUNDS,
                        StoreSpec.CULPRITS,
                        StoreSpec.SESSIONS,
                        StoreSpec.SUMS,
                        StoreSpec.EXTREMES,
                        StoreSpec.POSITION),
                io -> new SpaceStage(io, policy, found));
    }

    @Override
    public void handle(SpaceEvent event, Instant arrival) {
        Contract.check(event, arrival);
        if (event.getEvent() instanceof Probe probe) {
            io.write(Outputs.ALERTS, Probes.echo(probe));
        } else {
            evaluate(event, event.getSystem(), event.getEvent(), arrival);
        }
    }

    @Override
    public void refused(@Nullable SpaceEvent event, String reason, Instant arrival) {
        refuse(event == null ? null : event.getSystem(), event == null ? null : event.getEvent(), reason, arrival);
    }

    @Override
    Evaluator<SpaceEvent> evaluator() {
        return evaluator;
    }

    @Override
    SpaceEvent event(String system, Object content) {
        return new SpaceEvent(system, content);
    }

    @Override
    Episode describe(Alert alert) {
        return witness.describe(alert);
    }

    @Override
    Output<Alert, Alert> changesOf(Alert alert) {
        return Outputs.ALERTS;
    }

    @Override
    Output<Alert, Alert> wordingsOf(Alert alert) {
        return Outputs.WORDINGS;
    }

    @Override
    public void status(SpaceStatus status) {
        io.write(Outputs.SPACES, status);
    }

    @Override
    public void picture(SpaceStatus status, Supplier<SpacePicture> picture) {
        io.write(Outputs.PICTURES, status, picture.get());
    }

    @Override
    public void gone(SpaceStatus status) {
        io.delete(Outputs.SPACES, status);
        io.delete(Outputs.PICTURES, status);
    }

    @Override
    public void room(String system, DatabaseRoom room) {
        io.write(Outputs.TABLE_EVENTS, new TableEvent(system, room));
    }
}
