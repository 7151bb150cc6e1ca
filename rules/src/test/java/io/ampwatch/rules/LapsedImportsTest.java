package io.ampwatch.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.ImportStart;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A job imports a file for each database every five minutes. */
class LapsedImportsTest {
    private final Timeline system = new Timeline(1000, 1, 0, 0);

    @Test
    void aFileThatStopsComingIsNamedAfterThreeRunsAndResolvesWhenItIsBack() {
        run(0, 20, "A", "B", "C");
        run(25, 35, "A", "C");
        assertThat(story()).isEmpty();

        run(40, 60, "A", "C");
        assertThat(story()).containsExactly("40 firing warning unknown spaces-missing");
        assertThat(system.alerts.get(0).getSummary()).contains("1 space", "\"B\" was last sampled 2026-03-02 00:20");
        assertThat(system.alerts.get(0).getRemedy()).contains("ampwatch forget --system 'prod' --database");

        run(65, 65, "A", "B", "C");
        assertThat(story()).hasSize(2).last().asString().startsWith("65 resolved");
    }

    @Test
    void aPauseOfTheWholeJobIsNoLapse() {
        run(0, 20, "A", "B");
        run(300, 330, "A", "B");

        assertThat(story()).isEmpty();
    }

    @Test
    void aFileThatComesMoreSeldomGoesByItsOwnInterval() {
        for (int minute = 0; minute <= 180; minute += 60) {
            run(minute, minute, "A", "HOURLY");
            run(minute + 5, minute + 55, "A");
        }
        run(240, 330, "A");
        assertThat(story()).isEmpty();

        run(335, 345, "A");
        assertThat(story()).hasSize(1);
    }

    @Test
    void whatWasImportedByHandOrBeforeTheFeedBeganIsNotMissed() {
        for (int minute : List.of(0, 1, 30)) {
            run(minute, minute, "OLD");
        }
        run(100, 130, "A");
        run(131, 131, "BY_HAND");
        run(135, 400, "A");

        assertThat(story()).isEmpty();
    }

    @Test
    void forgettingTheDatabaseResolvesItAtOnce() {
        lapse();
        system.send(61, new Forget("id", "b", null));

        assertThat(story()).hasSize(2).last().asString().startsWith("61 resolved");
    }

    @Test
    void theEndOfTheImportsResolvesIt() {
        lapse();
        importFile(61, "A", 0);

        assertThat(story()).hasSize(2).last().asString().startsWith("61 resolved");
    }

    @Test
    void aCollectorThatTakesOverResolvesIt() {
        lapse();
        system.at(61, 1);
        system.endRound(61, 1, false, 60);

        assertThat(story()).hasSize(2).last().asString().startsWith("61 resolved");
    }

    private void lapse() {
        run(0, 20, "A", "B");
        run(25, 60, "A");
        assertThat(story()).hasSize(1);
    }

    private void run(int fromMinute, int toMinute, String... databases) {
        for (int minute = fromMinute; minute <= toMinute; minute += 5) {
            for (String database : databases) {
                importFile(minute, database, null);
            }
        }
    }

    private void importFile(int minute, String database, Integer statedSeconds) {
        system.settings.setDatabase(database);
        system.send(minute, new ImportStart());
        system.at(minute, 1);
        system.endRound(minute, 1, true, 0);
        system.send(minute, new ImportEnd("id", Map.of("space", Timeline.time(minute)), statedSeconds, null));
    }

    private List<String> story() {
        return system.story("import-lapsed");
    }
}
