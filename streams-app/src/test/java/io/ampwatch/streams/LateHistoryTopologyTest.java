package io.ampwatch.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.streams.stores.StoreSpec;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** History that comes after the latest sample teaches the service what it teaches {@code check}, which reads in order. */
class LateHistoryTopologyTest extends TopologyFixture {
    private static final int DAY = 24 * 60;
    private static final int LIVE_FROM = 2 * DAY;
    private static final Instant START = NOW.minus(Duration.ofDays(4));

    LateHistoryTopologyTest() {
        super("space");
    }

    @Test
    void aNightlyLoadPagesOnlyOnceItPassesItsUsualSize() {
        IntToDoubleFunction load = minute -> {
            int loading = minute % DAY < 600 ? Math.max(0, minute % DAY - 60) : 0;
            return Math.min(minute < LIVE_FROM ? 0.85 : 0.97, loading / 300.0);
        };

        assertThat(liveAlerts(load, LIVE_FROM + 345)).singleElement().satisfies(page -> {
            assertThat(page.getAt()).isEqualTo(time(LIVE_FROM + 345));
            assertThat(page.getSummary()).contains("It normally stops at 85%.");
        });
    }

    @Test
    void aDayLongClimbIsQuietUntilItsPurgeIsOverdue() {
        IntToDoubleFunction log = minute -> 0.8 * (minute < LIVE_FROM ? minute % DAY : minute - LIVE_FROM) / DAY;

        assertThat(liveAlerts(log, LIVE_FROM + DAY + 90))
                .singleElement()
                .extracting(Alert::getSummary)
                .asString()
                .contains("The purge that was due by 2026-03-01 00:00 UTC has not come.");
    }

    /** The service gets one live sample, then the past shuffled and twice, and then the rest. It must agree with check. */
    private List<Alert> liveAlerts(IntToDoubleFunction share, int until) {
        List<SpaceEvent> past = samples(0, LIVE_FROM - 1, share);
        List<SpaceEvent> live = samples(LIVE_FROM, until, share);
        List<SpaceEvent> imported = new ArrayList<>(past);
        imported.addAll(past);
        Collections.shuffle(imported, new Random(1));
        send(live.get(0));
        imported.forEach(this::send);
        live.stream().skip(1).forEach(this::send);
        List<Alert> alerts = values(Topic.ALERTS, Alert.class);

        List<Alert> checked = new ArrayList<>();
        SpaceStores stores = SpaceStores.inMemory(new MemoryStore<>(), new MemoryStore<>());
        SpaceEvaluator check =
                new SpaceEvaluator(stores, new Policy(system -> DbsControl.DEFAULTS, List.of(), ""), checked::add);
        Stream.concat(past.stream(), live.stream()).forEach(sample -> check.take(sample, NOW));

        assertThat(all(StoreSpec.EXTREMES)).isEqualTo(stores.extremes().first("", 1));
        assertThat(told(alerts)).isEqualTo(told(checked));
        return alerts.stream()
                .filter(alert -> alert.getReasons().contains("forecast"))
                .toList();
    }

    /** The changes of the alerts that began in the live part. */
    private static List<List<?>> told(List<Alert> alerts) {
        return alerts.stream()
                .filter(alert -> alert.getStartedAt().isAfter(time(LIVE_FROM)))
                .<List<?>>map(
                        alert -> List.of(alert.getAt(), alert.getState(), alert.getSeverity(), alert.getReasons()))
                .toList();
    }

    private static List<SpaceEvent> samples(int from, int to, IntToDoubleFunction share) {
        return IntStream.iterate(from, minute -> minute <= to, minute -> minute + 15)
                .mapToObj(minute -> new SpaceEvent(
                        "prod",
                        new SpaceSample(
                                "Sales",
                                SpaceKind.PERM,
                                time(minute),
                                1,
                                1_000_000L,
                                0L,
                                0,
                                List.of(Math.round(1_000_000 * share.applyAsDouble(minute))),
                                null,
                                null,
                                null)))
                .toList();
    }

    private static Instant time(int minute) {
        return START.plus(Duration.ofMinutes(minute));
    }
}
