package io.ampwatch.console.api;

import static io.ampwatch.console.caches.FakeTopics.CLUSTER;
import static io.ampwatch.console.caches.FakeTopics.NOON;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.ampwatch.console.caches.FakeTopics;
import io.ampwatch.rules.SpaceEvaluator;
import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.evaluation.TableOutput;
import io.ampwatch.rules.evaluation.TableStores;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.tables.TableEvaluator;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.MapKind;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.avro.TableRoundEnd;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.transport.kafka.Topic;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs the real rules on one database, and holds the console's culprits against those that its alert names. */
class CulpritsTest {
    private static final long MB = 1_000_000;
    private static final String KEY = Names.spaceKey("prod", "HR", SpaceKind.PERM);

    private final FakeTopics topics = new FakeTopics();
    private final Policy policy = new Policy(system -> DbsControl.DEFAULTS, List.of(), "");
    private final SpaceStores stores = SpaceStores.inMemory(new MemoryStore<>(), new MemoryStore<>());
    private final SpaceEvaluator spaces =
            new SpaceEvaluator(stores, policy, alert -> topics.write(Topic.ALERTS, alert));
    private final TableEvaluator tables = new TableEvaluator(
            new TableStores(new MemoryStore<>(), new MemoryStore<>(), new MemoryStore<>(), new MemoryStore<>()),
            policy,
            new TableOutput() {
                @Override
                public void alert(Alert alert) {
                    topics.write(Topic.TABLE_ALERTS, alert);
                }

                @Override
                public void status(TableStatus table) {
                    topics.write(table);
                }

                @Override
                public void culprits(String system, Culprits culprits) {
                    spaces.take(new SpaceEvent(system, culprits), NOON);
                    topics.write(
                            CLUSTER.changelog("space", "culprits"),
                            KEY,
                            stores.culprits().get(KEY));
                }
            });

    /** No table is hottest on AMP 0, so what each holds there is an estimate. */
    @BeforeEach
    void sizeTheTables() {
        size("ON_SPARSE_MAP", MapKind.SPARSE, 2, 600 * MB, 300 * MB);
        size("ON_NARROW_MAP", MapKind.CONTIGUOUS, 2, 110 * MB, 60 * MB);
        size("EVEN", MapKind.CONTIGUOUS, 4, 121 * MB, 31 * MB);
        tables.take(new TableEvent("prod", new TableRoundEnd(TableFeed.SIZES, NOON, 0, true, 0, false)), NOON);
        tables.take(new TableEvent("prod", new Tick()), NOON);
    }

    private void size(String table, MapKind map, int amps, long total, long hottest) {
        TableSize size = new TableSize(
                amps, total, (total - hottest) / (amps - 1), hottest, 1, "M", map, null, List.of(), false, false);
        TableReading reading = TableReading.newBuilder()
                .setDatabase("HR")
                .setTable(table)
                .setSampledAt(NOON)
                .setSize(size)
                .build();
        tables.take(new TableEvent("prod", reading), NOON);
    }

    private SpaceView fillAmpZero(Instant at) {
        SpaceSample sample = new SpaceSample(
                "HR", SpaceKind.PERM, at, 4, 400 * MB, 0L, 0, List.of(100 * MB, MB, MB, MB), null, null, null);
        spaces.take(new SpaceEvent("prod", sample), at);
        AlertViews alerts = new AlertViews(topics.caches, new ConsoleLinks(""), now -> alert -> false);
        return SpaceView.of(topics.caches, alerts, stores.spaces().get(KEY).getStatus());
    }

    @Test
    void bothShareATableAmongTheAmpsOfItsOwnMapAndBlameNoneOnASparseMap() {
        SpaceView view = fillAmpZero(NOON);

        assertThat(view.alerts().get(0).alert().getSummary())
                .endsWith("Most on AMP 0: ON_NARROW_MAP (50 MB), EVEN (30 MB).");
        assertThat(view.tables())
                .extracting("table", "amp", "bytesOnAmp", "status.usedBytes")
                .containsExactly(tuple("ON_NARROW_MAP", 0, 50 * MB, 110 * MB), tuple("EVEN", 0, 30 * MB, 121 * MB));
    }

    @Test
    void bothBlameATableThatTheConsoleHasNoFiguresFor() {
        topics.write(Topic.TABLE_STATUS, Names.tableKey("prod", "HR", "ON_NARROW_MAP"), null);

        assertThat(fillAmpZero(NOON).tables().get(0))
                .isEqualTo(new SpaceView.CulpritView("ON_NARROW_MAP", 0, 50 * MB, NOON, null));
    }

    @Test
    void neitherBlamesATableByAnOldSize() {
        SpaceView view = fillAmpZero(NOON.plus(Duration.ofDays(9)));

        assertThat(view.alerts().get(0).alert().getSummary()).doesNotContain("EVEN");
        assertThat(view.tables()).isEmpty();
    }
}
