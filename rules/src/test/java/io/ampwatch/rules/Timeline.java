package io.ampwatch.rules;

import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.ThresholdSettings;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.schemas.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;

/** One system, to which a test sends samples minute by minute, with whatever settings it has made. */
final class Timeline implements SpaceOutput {
    static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
    static final long MB = 1_000_000;

    private static final AvroSerde<SpaceState> STATES = AvroSerde.of(SpaceState.class);

    final SpaceSample settings;
    final List<Alert> alerts = new ArrayList<>();
    final List<Alert> reworded = new ArrayList<>();
    /** The latest wording of each rule's latest alert. */
    final Map<String, Alert> current = new HashMap<>();

    final MemoryStore<SpaceState> spaces = new MemoryStore<>();
    final MemoryStore<SystemState> systems = new MemoryStore<>();
    final SpaceStores stores = SpaceStores.inMemory(spaces, systems);
    SpaceEvaluator watch;
    Receipt receipt;
    SpaceStatus status;

    private boolean ignored;

    /** The minute at which the latest event arrived. What is older comes late, and the clock does not go back for it. */
    private int clock;

    Timeline(long limitBytes, int amps, int skewPercent, int softLimitPercent, ThresholdSettings... thresholds) {
        settings = new SpaceSample(
                "Sales", SpaceKind.PERM, START, amps, limitBytes, 0L, skewPercent, List.of(), null, null, null);
        restart(softLimitPercent, thresholds);
    }

    /** Keeps the state, as the service does. */
    void restart(int softLimitPercent, ThresholdSettings... thresholds) {
        Policy policy = new Policy(system -> new DbsControl(softLimitPercent, false), List.of(thresholds), "runbook");
        watch = new SpaceEvaluator(stores, policy, this);
    }

    static Instant time(int minute) {
        return START.plus(Duration.ofMinutes(minute));
    }

    /** False if the sample was ignored. */
    boolean at(int minute, long... usedBytes) {
        settings.setSampledAt(time(minute));
        settings.setUsedBytes(Arrays.stream(usedBytes).boxed().toList());
        ignored = false;
        if (minute % 60 == 0) {
            // The service's stores hand back decoded copies, whose lists are Avro's own.
            spaces.all()
                    .forEach(state ->
                            spaces.put(Subject.of(state.getStatus()).key(), STATES.decode(STATES.encode(state))));
        }
        clock = Math.max(clock, minute);
        watch.take(new SpaceEvent("prod", settings), time(clock));
        return !ignored;
    }

    /** Samples from one minute up to another. The first of two AMPs holds a share of 1000 MB, and the other nothing. */
    void play(int from, int to, int every, IntToDoubleFunction share) {
        for (int minute = from; minute <= to; minute += every) {
            at(minute, Math.round(1000 * MB * share.applyAsDouble(minute)), 0);
        }
    }

    /** The minutes at which {@code space-limit} turned critical. */
    List<Long> pages() {
        return of("space-limit").stream()
                .filter(alert -> alert.getState() == AlertState.FIRING && alert.getSeverity() == Severity.CRITICAL)
                .map(alert -> Duration.between(START, alert.getAt()).toMinutes())
                .distinct()
                .toList();
    }

    void endRound(int minute, int count, boolean partial, int intervalSeconds) {
        watch.take(
                new SpaceEvent("prod", new RoundEnd(time(minute), count, partial, intervalSeconds, List.of())),
                time(minute));
    }

    void send(int minute, Object event) {
        watch.take(new SpaceEvent("prod", event), time(minute));
    }

    void tick(int minute) {
        watch.take(new SpaceEvent("prod", new Tick()), time(minute));
    }

    /** Sends the ticks that a service would which has just started. */
    void workOff(int minute) {
        while (!watch.awaitingTick(time(minute), time(minute)).isEmpty()) {
            tick(minute);
        }
    }

    @Override
    public void receipt(Receipt latest) {
        receipt = latest;
    }

    @Override
    public void alert(Alert alert) {
        alerts.add(alert);
    }

    @Override
    public void reworded(Alert alert) {
        reworded.add(alert);
    }

    @Override
    public void current(Alert alert) {
        current.put(alert.getRule(), alert);
    }

    @Override
    public void status(SpaceStatus latest) {
        status = latest;
    }

    @Override
    public void counted(boolean news) {
        ignored = !news;
    }

    List<Alert> of(String rule) {
        return alerts.stream().filter(alert -> alert.getRule().equals(rule)).toList();
    }

    /** Each record of a rule as "minute state severity cause reasons". */
    List<String> story(String rule) {
        return of(rule).stream()
                .map(alert -> String.join(
                        " ",
                        String.valueOf(
                                Duration.between(START, alert.getSampledAt()).toMinutes()),
                        Names.label(alert.getState()),
                        Names.label(alert.getSeverity()),
                        Names.label(alert.getCause()),
                        String.join(",", alert.getReasons())))
                .toList();
    }
}
