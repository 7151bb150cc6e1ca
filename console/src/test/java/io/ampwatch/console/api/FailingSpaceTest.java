package io.ampwatch.console.api;

import static io.ampwatch.console.caches.FakeTopics.NOON;
import static io.ampwatch.console.caches.FakeTopics.alert;
import static io.ampwatch.console.caches.FakeTopics.space;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Forecast;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Spike;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FailingSpaceTest {
    private static Alert firing(String database, Severity severity) {
        return alert(RuleType.SPACE_LIMIT, database)
                .setDatabase(database)
                .setKind(SpaceKind.PERM)
                .setSeverity(severity)
                .build();
    }

    private static SpaceStatus filling(String database, int minutesLeft) {
        SpaceStatus space = space(database, 0.5);
        space.setForecast(new Forecast(NOON.plusSeconds(60L * minutesLeft), NOON, 0L, 0L, 0L));
        return space;
    }

    @Test
    void aCriticalDbcComesFirstThenWhatIsCriticalByItsTimeLeftAndThenTheOtherForecasts() {
        SpaceStatus peaked = space("PEAKED", 0.2);
        peaked.setSpike(new Spike(NOON, 3, 99L, 99L, true));
        Stream<SpaceStatus> spaces = Stream.of(
                filling("TOMORROW", 900),
                filling("TONIGHT", 300),
                peaked,
                filling("SOON", 10),
                space("RESTS_SHORT", 0.999),
                space("NEAR", 0.95),
                space("FULL", 1),
                space("dbc", 0.86));
        List<Alert> alerts = List.of(
                firing("DBC", Severity.CRITICAL),
                firing("PEAKED", Severity.CRITICAL),
                firing("SOON", Severity.CRITICAL),
                firing("RESTS_SHORT", Severity.CRITICAL),
                firing("NEAR", Severity.WARNING),
                firing("TONIGHT", Severity.WARNING),
                alert(RuleType.SYSTEM_SPACE, "prod")
                        .setSeverity(Severity.CRITICAL)
                        .build());

        assertThat(FailingSpace.among(spaces, alerts))
                .extracting(one -> one.space().getDatabase() + (one.critical() ? "!" : ""))
                .containsExactly("dbc!", "FULL!", "RESTS_SHORT!", "SOON!", "PEAKED!", "TONIGHT", "TOMORROW");
    }
}
