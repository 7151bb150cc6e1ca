package io.ampwatch.collector.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.contract.Contract;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WarehouseTest {
    private static final Instant NOW = Instant.parse("2026-03-02T00:00:00Z");

    private static List<SpaceEvent> round(Warehouse warehouse) {
        List<SpaceEvent> events = new ArrayList<>();
        warehouse.round(NOW, Duration.ofMinutes(1), events::add);
        return events;
    }

    private static SpaceSample firstSample(Warehouse warehouse) {
        return (SpaceSample) round(warehouse).get(0).getEvent();
    }

    private static Warehouse busy(long seed) {
        Warehouse warehouse = new Warehouse("sim", 200, 0, seed);
        warehouse.addRoutineSpaces(5);
        return warehouse;
    }

    private static void finish(Job job) {
        while (job.state() == Job.State.RUNNING) {
            job.step();
        }
    }

    @Test
    void theSeedDecidesEverything() {
        assertThat(round(busy(1))).isEqualTo(round(busy(1))).isNotEqualTo(round(busy(2)));
    }

    @Test
    void aRoundIsValidTelemetryAndEndsWithItsCount() {
        assertThat(round(busy(1)))
                .allSatisfy(event -> Contract.check(event, NOW))
                .hasSize(6)
                .endsWith(new SpaceEvent("sim", new RoundEnd(NOW, 5, false, 60, List.of())));
    }

    @Test
    void routineWorkChangesEveryAmp() {
        Warehouse warehouse = busy(1);
        List<Long> before = firstSample(warehouse).getUsedBytes();
        List<Long> after = firstSample(warehouse).getUsedBytes();

        assertThat(IntStream.range(0, 200)).allMatch(amp -> after.get(amp) > before.get(amp));
    }

    @Test
    void uniqueValuesSpreadEvenlyAndOneValueLandsOnOneAmp() {
        Warehouse warehouse = new Warehouse("sim", 10, 0, 1);
        Space space = warehouse.create("A", SpaceKind.PERM, 1_000_000, 0);
        finish(warehouse.job(Job.Type.SQL, space, new RowBatch(100_000, 1, 0.5), 1));

        List<Long> used =
                firstSample(warehouse).getUsedBytes().stream().sorted().toList();
        assertThat(used.subList(0, 9)).allSatisfy(bytes -> assertThat(bytes).isBetween(4_700L, 5_300L));
        assertThat(used.get(9)).isBetween(54_700L, 55_300L);
    }

    @ParameterizedTest
    @CsvSource({"0,0,250", "20,0,300", "20,10,325", "10000,10,1100", "900,0,1000"})
    void sqlIsRefusedPastTheHardLimitAndRolledBack(int skew, int softLimit, long mostOnOneAmp) {
        Warehouse warehouse = new Warehouse("sim", 4, softLimit, 1);
        Job query = warehouse.job(
                Job.Type.SQL, warehouse.create("A", SpaceKind.SPOOL, 1000, skew), new RowBatch(1, 1, 1), 5000);
        finish(query);

        assertThat(query.state()).isEqualTo(Job.State.ABORTED);
        assertThat(query.errorCode()).isEqualTo(2646);
        assertThat(firstSample(warehouse).getUsedBytes()).containsOnly(0L);
        assertThat(firstSample(warehouse).getPeakBytes()).containsOnly(0L, mostOnOneAmp);
    }

    @Test
    void aLoadUtilityOvershootsStopsAndCanBeRestarted() {
        Warehouse warehouse = new Warehouse("sim", 4, 0, 1);
        Space space = warehouse.create("A", SpaceKind.PERM, 1000, 0);
        Job load = warehouse.job(Job.Type.LOAD_UTILITY, space, new RowBatch(1, 100, 1), 4);
        finish(load);
        assertThat(load.errorCode()).isEqualTo(2644);
        assertThat(firstSample(warehouse).getUsedBytes()).containsOnly(0L, 300L);

        space.modify(1000, 100);
        load.restart();
        finish(load);
        assertThat(load.state()).isEqualTo(Job.State.DONE);
        assertThat(firstSample(warehouse).getUsedBytes()).containsOnly(0L, 400L);
    }
}
