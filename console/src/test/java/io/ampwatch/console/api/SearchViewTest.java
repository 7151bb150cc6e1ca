package io.ampwatch.console.api;

import static io.ampwatch.console.caches.FakeTopics.space;
import static io.ampwatch.console.caches.FakeTopics.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.console.caches.FakeTopics;
import io.ampwatch.console.caches.TableDirectory;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchViewTest {
    private final FakeTopics topics = new FakeTopics();

    @BeforeEach
    void fill() {
        IntStream.rangeClosed(1, 9).forEach(i -> {
            topics.write(space("SALES_" + i, i / 10.0));
            topics.write(table("OLD_SALES", i).setDatabase("SALES_" + i).build());
        });
        SpaceStatus elsewhere = space("Sales", 0);
        elsewhere.setSystem("standby");
        elsewhere.setFill(null);
        topics.write(elsewhere);
    }

    private SearchView search(String part, String database) {
        return SearchView.of(topics.caches, new NameFilter(part, database));
    }

    @Test
    void aPaddedNameIsFoundOnAnySystemAheadOfFullerSpacesThatContainIt() {
        SearchView found = search(" sales ", "");

        assertThat(found.spaces())
                .extracting(SpaceStatus::getDatabase)
                .hasSize(6)
                .startsWith("Sales", "SALES_9");
        assertThat(found.spaceCounts()).isEqualTo(Map.of("prod", 9L, "standby", 1L));
        assertThat(found.databases()).hasSize(3);
        assertThat(found.tables()).hasSize(6);
        assertThat(found.moreTables()).isTrue();
        assertThat(found.systems()).isEmpty();
        assertThat(search("STAND", "").systems()).containsExactly("standby");
    }

    @Test
    void aDatabasePicksExactlyOne() {
        SearchView found = search("sales", "sales_7 ");

        assertThat(found.spaces()).extracting(SpaceStatus::getDatabase).containsExactly("SALES_7");
        assertThat(found.databases()).containsExactly(new TableDirectory.Database("prod", "SALES_7", 1));
        assertThat(found.tables()).containsExactly(new TableDirectory.Table("prod", "SALES_7", "OLD_SALES"));
        assertThat(found.moreTables()).isFalse();
    }
}
