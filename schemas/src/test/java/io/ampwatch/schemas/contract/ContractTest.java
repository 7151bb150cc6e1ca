package io.ampwatch.schemas.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadRecord;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ContractTest {
    private static final Instant NOW = Instant.parse("2026-03-02T00:00:00Z");

    private static SpaceSample sample() {
        return new SpaceSample("SALES", SpaceKind.PERM, NOW, 2, 9L, 0L, 0, List.of(1L, 2L), null, null, null);
    }

    private static Arguments fault(String words, Consumer<SpaceSample> damage) {
        return argumentSet(words, words, damage);
    }

    static Stream<Arguments> faults() {
        return Stream.of(
                fault("not 1 to 128 characters", sample -> sample.setDatabase("")),
                fault("not 1 to 128 characters", sample -> sample.setDatabase("x".repeat(129))),
                fault("control character", sample -> sample.setDatabase("a\nDROP")),
                fault("trim it", sample -> sample.setDatabase("SALES  ")),
                fault(
                        "before the year 2000",
                        sample -> sample.setSampledAt(Instant.ofEpochMilli(NOW.getEpochSecond()))),
                fault("in the future", sample -> sample.setSampledAt(NOW.plusSeconds(601))),
                fault("amps is 16201", sample -> sample.setAmps(16_201)),
                fault("length of usedBytes is 2", sample -> sample.setAmps(1)),
                fault("length of usedBytes is 0", sample -> sample.setUsedBytes(List.of())),
                fault("usedBytes is -1", sample -> sample.setUsedBytes(List.of(1L, -1L))),
                fault("usedBytes is 500000000000001", sample -> sample.setUsedBytes(List.of(500_000_000_000_001L))),
                fault("limitBytes is", sample -> sample.setLimitBytes(Long.MAX_VALUE)),
                fault("profileLimitBytes is -1", sample -> sample.setProfileLimitBytes(-1)),
                fault("skewPercent is 10001", sample -> sample.setSkewPercent(10_001)),
                fault("peakBytes has 1 entries", sample -> sample.setPeakBytes(List.of(1L))),
                fault("ascending", sample -> sample.setVprocs(List.of(3, 3))));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultySampleIsRefusedByName(String words, Consumer<SpaceSample> damage) {
        SpaceSample sample = sample();
        damage.accept(sample);

        assertThatThrownBy(() -> Contract.check(new SpaceEvent("prod", sample), NOW))
                .isInstanceOf(BadRecord.class)
                .hasMessageContaining(words);
    }

    @Test
    void aSampleAtTheBoundsIsTaken() {
        SpaceSample sample = sample();
        sample.setDatabase("😀".repeat(128));
        sample.setSampledAt(NOW.plusSeconds(600));
        sample.setUsedBytes(List.of(0L, 500_000_000_000_000L));

        assertThatNoException().isThrownBy(() -> Contract.check(new SpaceEvent("prod", sample), NOW));
    }

    @Test
    void keysIgnoreCaseAndHowAccentsAreEncoded() {
        assertThat(Names.spaceKey("prod", "Données/été", SpaceKind.TEMP)).isEqualTo("PROD/DONNÉES/ÉTÉ/temp");
        assertThat(Names.fold("e\u0301")).isEqualTo("É");
        assertThat(Names.fold("Maße")).isNotEqualTo(Names.fold("Masse"));
        assertThatThrownBy(() -> Contract.checkSystem("a/b")).hasMessageContaining("slash");
    }

    @Test
    void everyPublishedRecordAndFieldIsDocumented() {
        Stream.of(
                        SpaceEvent.getClassSchema(),
                        AmpReading.getClassSchema(),
                        SpaceStatus.getClassSchema(),
                        Alert.getClassSchema())
                .forEach(ContractTest::assertDocumented);
    }

    private static void assertDocumented(Schema schema) {
        if (schema.isUnion()) {
            schema.getTypes().forEach(ContractTest::assertDocumented);
        } else if (schema.getType() == Schema.Type.RECORD) {
            assertThat(schema.getDoc()).as(schema.getName()).isNotBlank();
            for (Schema.Field field : schema.getFields()) {
                assertThat(field.doc()).as(field.name()).isNotBlank();
                assertDocumented(field.schema());
            }
        }
    }
}
