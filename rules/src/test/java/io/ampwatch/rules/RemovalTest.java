package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.time;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.systems.SpaceSweep;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceKind;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Spaces that whole exports lack, and spaces that are forgotten on request. */
class RemovalTest {
    private static final List<SpaceKind> ALL_KINDS = List.of(SpaceKind.values());

    private final Timeline system = new Timeline(100, 1, 0, 0);

    private boolean sample(int minute, String database, SpaceKind kind, long used) {
        system.settings.setDatabase(database);
        system.settings.setKind(kind);
        return system.at(minute, used);
    }

    private void export(int minute, List<SpaceKind> wholeKinds) {
        sample(minute, "DBC", SpaceKind.PERM, 1);
        system.send(minute, new RoundEnd(time(minute), 1, wholeKinds.isEmpty(), 0, wholeKinds));
    }

    private List<String> databases() {
        return system.spaces.all().stream()
                .map(space -> space.getStatus().getDatabase())
                .toList();
    }

    @Test
    void threeWholeExportsShowASpaceGoneAndFilteredOrRepeatedOnesDoNot() {
        sample(0, "DROPPED", SpaceKind.PERM, 100);
        IntStream.range(1, 5).forEach(minute -> export(minute, List.of()));
        IntStream.of(5, 5, 5, 6).forEach(minute -> export(minute, ALL_KINDS));
        assertThat(system.alerts).hasSize(1);

        export(7, ALL_KINDS);

        assertThat(system.story("space-limit")).endsWith("7 resolved critical full gone");
        assertThat(databases()).containsExactly("DBC");
    }

    @Test
    void anExportWithoutAKindSaysNothingOfIt() {
        sample(0, "ETL", SpaceKind.SPOOL, 100);
        IntStream.range(1, 9).forEach(minute -> export(minute, List.of(SpaceKind.PERM)));
        assertThat(sample(3, "OTHER", SpaceKind.SPOOL, 1)).isTrue();
        export(9, ALL_KINDS);
        export(10, ALL_KINDS);
        assertThat(databases()).containsExactly("DBC", "ETL", "OTHER");

        export(11, ALL_KINDS);

        assertThat(databases()).containsExactly("DBC");
    }

    @Test
    void anOldFilePagesForNothingThatANewerWholeExportLacked() {
        sample(0, "KNOWN", SpaceKind.PERM, 1);
        export(100, ALL_KINDS);

        assertThat(sample(50, "KNOWN", SpaceKind.PERM, 100)).isFalse();
        assertThat(sample(50, "UNKNOWN", SpaceKind.PERM, 100)).isFalse();
        assertThat(system.alerts).isEmpty();
        assertThat(sample(101, "CREATED", SpaceKind.PERM, 100)).isTrue();
    }

    @Test
    void aFilteredExportDoesNotOutdateOtherDatabases() {
        export(100, List.of());

        assertThat(sample(50, "SALES", SpaceKind.PERM, 100)).isTrue();
    }

    @Test
    void aForgottenDatabaseLosesAllItsKindsAndNoNeighbour() {
        Stream.of("A", "A/B", "AB").forEach(database -> sample(0, database, SpaceKind.PERM, 100));
        sample(0, "A", SpaceKind.SPOOL, 1);

        system.send(5, new Forget("id", "a", "T"));
        assertThat(system.receipt.getForgotten()).isZero();
        system.send(5, new Forget("id", "a", null));

        assertThat(databases()).containsExactly("A/B", "AB");
        assertThat(system.story("space-limit")).hasSize(4).endsWith("5 resolved critical full forgotten");
        assertThat(system.receipt).isEqualTo(new Receipt("id", 0L, Map.of(), 2, 0, 1, false));
        assertThat(system.systems.all().get(0).getSpaces()).isEqualTo(2);
    }

    @Test
    void aForgottenSystemOfManySlicesLeavesNothingAndCanStartAfresh() {
        int spaces = 2 * SpaceSweep.SLICE + 1;
        IntStream.range(0, spaces).forEach(i -> sample(1, "DB" + i, SpaceKind.PERM, i % 2 * 100));
        system.endRound(1, spaces, false, 60);
        system.tick(9);

        system.send(10, new Forget("id", null, null));
        system.workOff(10);

        assertThat(system.spaces.all()).isEmpty();
        assertThat(system.systems.all()).isEmpty();
        assertThat(system.receipt).isEqualTo(new Receipt("id", 0L, Map.of(), spaces, 1, spaces / 2 + 1, false));
        assertThat(system.story("telemetry-silent")).endsWith("10 resolved critical unknown forgotten");
        assertThat(sample(-1, "DB1", SpaceKind.PERM, 100)).isTrue();
    }

    @Test
    void forgettingAnUnknownSystemStoresNothing() {
        system.send(0, new Forget("id", null, null));
        system.workOff(0);

        assertThat(system.receipt).isEqualTo(new Receipt("id", 0L, Map.of(), 0, 0, 0, false));
        assertThat(system.systems.all()).isEmpty();
    }
}
