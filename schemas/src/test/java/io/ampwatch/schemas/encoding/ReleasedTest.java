package io.ampwatch.schemas.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.RoundEnd;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.SchemaCompatibility;
import org.apache.avro.SchemaNormalization;
import org.junit.jupiter.api.Test;

class ReleasedTest {
    private static final Set<String> STORED = Set.of(
            "SpaceEvent",
            "AmpReading",
            "Tick",
            "TableEvent",
            "SpaceStatus",
            "SpacePicture",
            "FeedStatus",
            "TableStatus",
            "Alert",
            "Delivery",
            "DigestDone",
            "Silence",
            "AcknowledgedAlert",
            "Resend",
            "Probe",
            "Receipt",
            "SpaceState",
            "SystemState",
            "RoundTotals",
            "Culprits",
            "SessionsSeen",
            "OpenSample",
            "ReadingBlock",
            "Deadline",
            "Position",
            "TableState",
            "DatabaseTables",
            "SystemTables",
            "IndexEntry",
            "HistoryBlock",
            "Episode",
            "PastAbort",
            "LimitChange",
            "SeriesEnd",
            "CapacityState",
            "RoundSums",
            "SampledDays");

    private static Schema today(String name) throws ReflectiveOperationException {
        return (Schema) Class.forName(Alert.class.getPackageName() + "." + name)
                .getMethod("getClassSchema")
                .invoke(null);
    }

    @Test
    void eachStoredSchemaIsKeptAsItIsToday() throws ReflectiveOperationException {
        for (String name : STORED) {
            assertThat(Released.BY_FINGERPRINT.containsKey(SchemaNormalization.parsingFingerprint64(today(name))))
                    .as(
                            "add this line to released-schemas.jsonl:%n%s%n",
                            SchemaNormalization.toParsingForm(today(name)))
                    .isTrue();
        }
    }

    @Test
    void todaysSchemasReadEachKeptVersion() throws ReflectiveOperationException {
        for (Schema kept : Released.BY_FINGERPRINT.values()) {
            assertThat(SchemaCompatibility.checkReaderWriterCompatibility(today(kept.getName()), kept)
                            .getResult()
                            .getIncompatibilities())
                    .isEmpty();
        }
    }

    @Test
    void aRecordOfAnEarlierVersionGetsTodaysDefaults() {
        Schema earlier = SchemaBuilder.record(RoundEnd.class.getName())
                .fields()
                .requiredLong("sampledAt")
                .requiredInt("spaces")
                .requiredInt("intervalSeconds")
                .endRecord();
        long fingerprint = SchemaNormalization.parsingFingerprint64(earlier);
        byte[] stored = ByteBuffer.allocate(13)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putShort((short) 0x01C3)
                .putLong(fingerprint)
                .put(new byte[] {14, 6, 120})
                .array();

        assertThat(new AvroSerde<RoundEnd>(List.of(RoundEnd.class), Map.of(fingerprint, earlier)::get).decode(stored))
                .isEqualTo(new RoundEnd(Instant.ofEpochMilli(7), 3, false, 60, List.of()));
    }
}
