package io.ampwatch.rules.assembly;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.rules.evaluation.MemoryStore;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Deadline;
import io.ampwatch.schemas.avro.OpenSample;
import io.ampwatch.schemas.avro.ReadingBlock;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class AssemblerTest {
    private static final Instant START = Instant.parse("2026-03-02T00:00:00Z");

    private final MemoryStore<OpenSample> open = new MemoryStore<>();
    private final MemoryStore<ReadingBlock> blocks = new MemoryStore<>();
    private final MemoryStore<Deadline> deadlines = new MemoryStore<>();
    private final Assembler assembler = new Assembler(open, blocks, deadlines);
    private final List<SpaceSample> samples = new ArrayList<>();

    private static AmpReading reading(String database, int amps, int vproc) {
        return new AmpReading(
                "prod", database, SpaceKind.PERM, START, amps, vproc, 100L, 0L, 5, (long) vproc, null, null);
    }

    private void add(int second, AmpReading reading) {
        assembler.add(reading, START.plusSeconds(second)).ifPresent(this::collect);
    }

    private void tick(int second) {
        assembler.advance(START.plusSeconds(second), this::collect);
    }

    private void collect(SpaceEvent event) {
        samples.add((SpaceSample) event.getEvent());
    }

    private void assertNothingIsKept() {
        assertThat(List.of(open.all(), blocks.all(), deadlines.all())).allMatch(List::isEmpty);
    }

    @Property(seed = "5", tries = 100)
    void anyOrderGivesTheSameSamples(@ForAll @IntRange(min = 1, max = 70) int amps, @ForAll long seed) {
        AssemblerTest fresh = new AssemblerTest();
        List<AmpReading> readings = new ArrayList<>();
        for (int vproc = 0; vproc < amps; vproc++) {
            readings.addAll(List.of(reading("A", amps, vproc), reading("B", amps, vproc)));
        }
        Collections.shuffle(readings, new Random(seed));
        readings.forEach(reading -> fresh.add(0, reading));

        List<Long> used = LongStream.range(0, amps).boxed().toList();
        assertThat(fresh.samples)
                .containsExactlyInAnyOrder(
                        new SpaceSample("A", SpaceKind.PERM, START, amps, 100L * amps, 0L, 5, used, null, null, null),
                        new SpaceSample("B", SpaceKind.PERM, START, amps, 100L * amps, 0L, 5, used, null, null, null));
        fresh.assertNothingIsKept();
    }

    @Test
    void aStalledSampleIsPassedOnOnceAndLateReadingsMakeAFullerOne() {
        add(0, reading("A", 4, 7));
        add(10, reading("a", 4, 2));
        tick(24);
        assertThat(samples).isEmpty();

        tick(25);
        tick(50);
        add(60, reading("A", 4, 3));
        tick(75);
        add(80, reading("A", 4, 4));

        assertThat(samples)
                .extracting(SpaceSample::getVprocs)
                .containsExactly(List.of(2, 7), List.of(2, 3, 7), List.of(2, 3, 4, 7));
        assertThat(samples).extracting(SpaceSample::getLimitBytes).containsOnly(400L);
        assertNothingIsKept();
    }

    @Test
    void aSampleThatNeverCompletesIsForgotten() {
        add(0, reading("A", 4, 0));
        tick(15);
        tick(600);

        assertThat(samples).hasSize(1);
        assertNothingIsKept();
    }

    @Test
    void aRepeatIsIgnoredAndAContradictionRefused() {
        AmpReading otherFigures = reading("A", 2, 0);
        otherFigures.setUsedBytes(99);
        add(0, reading("A", 2, 0));
        add(0, reading("A", 2, 0));

        assertThatThrownBy(() -> add(0, otherFigures)).hasMessageContaining("AMP 0 already has other figures");
        assertThatThrownBy(() -> add(0, reading("A", 3, 1))).hasMessageContaining("the AMP count is 3 on AMP 1, but 2");
        add(0, reading("A", 2, 1));
        assertThat(samples).extracting(SpaceSample::getUsedBytes).containsExactly(List.of(0L, 1L));
    }

    @Test
    void manyStalledSamplesAreClosedInSlices() {
        for (int database = 0; database < 250; database++) {
            add(0, reading("DB" + database, 2, 0));
        }
        tick(15);
        assertThat(samples).hasSize(100);
        assertThat(assembler.isDue(START.plusSeconds(15))).isTrue();

        tick(15);
        tick(15);
        assertThat(samples).hasSize(250);
        assertThat(assembler.isDue(START.plusSeconds(15))).isFalse();
    }
}
