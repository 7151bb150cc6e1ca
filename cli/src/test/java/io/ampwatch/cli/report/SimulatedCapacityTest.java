package io.ampwatch.cli.report;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.ampwatch.collector.simulator.Database;
import io.ampwatch.collector.simulator.Demand;
import io.ampwatch.collector.simulator.Hierarchy;
import io.ampwatch.collector.simulator.RandomYears;
import io.ampwatch.collector.simulator.SimulatedYear;
import io.ampwatch.rules.capacity.Capacity;
import io.ampwatch.rules.capacity.DatabaseCapacity;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The capacity plan against simulated years, whose true growth is known and whose limits the simulator enforces. */
class SimulatedCapacityTest {
    private static final Policy POLICY = new Policy(system -> DbsControl.DEFAULTS, List.of(), "");
    private static final Instant START = Instant.parse("2025-01-01T07:00:00Z");
    private static final Duration DAY = Duration.ofDays(1);
    private static final Duration QUARTER = Duration.ofDays(90);
    private static final long GB = 1_000_000_000L;

    private final List<Alert> alerts = new ArrayList<>();
    private final Replay replay = Replay.withWarnings(POLICY, alerts::add);

    /** Run more with -Dyears=200. */
    static LongStream seeds() {
        return LongStream.range(0, Integer.getInteger("years", 5));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void growthIsWithinATenthAndReclaimingCausesNoAbortAndNoAlertIn90Days(long seed) {
        SimulatedYear year = RandomYears.of(seed, START.plus(DAY.multipliedBy(37 * seed % 365)));
        year.play(SimulatedYear.LENGTH, DAY, replay::space);
        Capacity capacity = capacity();
        Map<String, Long> truth = year.trueGrowth();

        for (DatabaseCapacity database : capacity.databases()) {
            assertThat(database.trend().growthBytesPerDay())
                    .as(database.database())
                    .isCloseTo(truth.getOrDefault(database.database(), 0L), withinPercentage(10));
            if (truth.containsKey(database.database())) {
                assertThat(database.reclaimableBytes())
                        .as(database.database())
                        .isGreaterThan(database.limitBytes() / 10);
            }
        }
        assertThat(capacity.system().trend().growthBytesPerDay())
                .isCloseTo(truth.values().stream().mapToLong(bytes -> bytes).sum(), withinPercentage(10));

        year.hierarchy().execute(modifications(capacity.statements()));
        alerts.clear();
        year.play(QUARTER, DAY, replay::space);
        replay.finish();
        assertThat(alerts)
                .filteredOn(alert -> alert.getKind() == SpaceKind.PERM && alert.getSeverity() != Severity.INFO)
                .isEmpty();

        SimulatedYear again = RandomYears.of(seed, START.plus(DAY.multipliedBy(37 * seed % 365)));
        assertThat(again.abortsWithin(SimulatedYear.LENGTH)).isEmpty();
        again.hierarchy().execute(modifications(capacity.statements()));
        assertThat(again.abortsWithin(QUARTER)).isEmpty();
    }

    @Test
    void theFirstAbortComesWithinTheRange() {
        SimulatedYear year = nearlyFull();
        DatabaseCapacity sales = capacity().databases().get(0);

        Instant aborted = year.abortsWithin(QUARTER).get(0).at();

        assertThat(aborted)
                .isBetween(
                        requireNonNull(sales.trend().runOut()).earliest(),
                        requireNonNull(sales.trend().runOut().latest()));
    }

    @Test
    void theWarningsRemedyIsAcceptedClearsItAndPreventsTheAbort() {
        SimulatedYear year = nearlyFull();
        replay.finish();
        Alert warning = firing().get(0);
        assertThat(warning.getDatabase()).isEqualTo("SALES");

        year.hierarchy().execute(modifications(warning.getRemedy()));
        year.play(DAY, DAY, replay::space);
        replay.finish();

        assertThat(firing()).isEmpty();
        assertThat(year.abortsWithin(QUARTER)).isEmpty();
    }

    private SimulatedYear nearlyFull() {
        Hierarchy hierarchy = new Hierarchy(RandomYears.SYSTEM, 8, 0, 20_000 * GB);
        SimulatedYear year = new SimulatedYear(hierarchy, START, 1);
        Database owner = hierarchy.create(HolderKind.DATABASE, "OWNER", hierarchy.dbc(), 9000 * GB);
        year.database(
                "SALES",
                owner,
                2750 * GB,
                Demand.of(1000 * GB).growing(2 * GB).weeklySwing(60 * GB).skew(1.5, 1.5));
        year.play(SimulatedYear.LENGTH, Duration.ofHours(6), replay::space);
        return year;
    }

    private List<Alert> firing() {
        return new Verdicts(replay.snapshot(RandomYears.SYSTEM), POLICY)
                .firing()
                .filter(alert -> alert.getRule().equals("capacity"))
                .toList();
    }

    private Capacity capacity() {
        Snapshot snapshot = replay.snapshot(RandomYears.SYSTEM);
        return Capacity.of(
                snapshot.system(),
                snapshot.days(),
                snapshot.spaceStates().map(SpaceState::getStatus).toList(),
                snapshot.systemState(),
                POLICY,
                List.of());
    }

    /** The simulator runs no queries. */
    private static String modifications(String script) {
        return script.lines().filter(line -> line.startsWith("MODIFY")).collect(Collectors.joining("\n"));
    }
}
