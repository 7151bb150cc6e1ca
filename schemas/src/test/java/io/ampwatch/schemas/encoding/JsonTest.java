package io.ampwatch.schemas.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.AlertState;
import java.time.Instant;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;

class JsonTest {
    @Test
    void everyStoredRecordShowsTheFieldsOfItsSchemaInTheirOrder() throws ReflectiveOperationException {
        assertThat(Released.BY_FINGERPRINT).isNotEmpty();
        for (Schema released : Released.BY_FINGERPRINT.values()) {
            SpecificRecord record = (SpecificRecord)
                    Class.forName(released.getFullName()).getConstructor().newInstance();
            assertThat(Json.of(record).fieldNames())
                    .toIterable()
                    .containsExactlyElementsOf(record.getSchema().getFields().stream()
                            .map(Schema.Field::name)
                            .toList());
        }
    }

    @Test
    void symbolsAreInLowerCaseTimesInIso8601AndMapsSorted() {
        assertThat(Json.of(Map.of("state", AlertState.FIRING, "at", Instant.EPOCH, "bytes", Long.MAX_VALUE)))
                .hasToString("{\"at\":\"1970-01-01T00:00:00Z\",\"bytes\":9223372036854775807,\"state\":\"firing\"}");
        assertThat(Json.of(null)).hasToString("null");
    }
}
