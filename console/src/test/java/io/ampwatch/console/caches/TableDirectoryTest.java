package io.ampwatch.console.caches;

import static io.ampwatch.console.caches.FakeTopics.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.console.caches.TableDirectory.Position;
import io.ampwatch.schemas.names.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableDirectoryTest {
    private final TableDirectory directory = new TableDirectory();

    private void put(String database, String name, Position at) {
        directory.put(table(name, 0).setDatabase(database).build(), at);
    }

    private List<String> find(String text, int most) {
        return directory.find(text, any -> true, most).stream()
                .map(one -> one.database() + "." + one.table())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            events    | DW.EVENTS DW.EVENTS_1 DW.EVENTS_2 A.OLD_EVENTS
            w.events_ | DW.EVENTS_1 DW.EVENTS_2
            a.        | A.B.C A.OLD_EVENTS A.ÄRA
            b.c       | A.B.C
            a.b.c     | A.B.C
            är        | A.ÄRA
            d.events  | ''
            77        | ''
            ts_1\t3   | ''
            ''        | ''
            """)
    void theExactNameIsFoundFirstAndThenThoseThatBeginWithIt(String text, String found) {
        for (String name : List.of("A.old_events", "DW.Events_2", "DW.EVENTS_1", "DW.EVENTS", "A.B.C", "A.Ära")) {
            put(name.substring(0, name.indexOf('.')), name.substring(name.indexOf('.') + 1), new Position(3, 77));
        }

        assertThat(String.join(" ", find(text, 9))).isEqualTo(found);
        assertThat(find(text, 2)).isEqualTo(find(text, 9).stream().limit(2).toList());
    }

    @Test
    void afterAnyChangesItAgreesWithAPlainMap() {
        Random random = new Random(1);
        Map<String, Position> expected = new HashMap<>();
        for (int step = 0; step < 5000; step++) {
            String name = "T" + random.nextInt(400);
            String key = Names.tableKey("prod", "HR", name);
            assertThat(directory.position(key)).isEqualTo(Optional.ofNullable(expected.get(name)));
            if (random.nextInt(3) == 0) {
                expected.remove(name);
                directory.remove(key);
            } else {
                expected.put(name, new Position(step % 4, random.nextLong(Long.MAX_VALUE)));
                put("HR", name, expected.get(name));
            }
        }
        assertThat(directory.databases()).containsExactly(new TableDirectory.Database("prod", "HR", expected.size()));
        assertThat(find("1", 400))
                .containsExactlyInAnyOrderElementsOf(expected.keySet().stream()
                        .filter(name -> name.contains("1"))
                        .map(name -> "HR." + name)
                        .toList());

        expected.keySet().forEach(name -> directory.remove(Names.tableKey("prod", "HR", name)));
        assertThat(directory.databases()).isEmpty();
    }
}
