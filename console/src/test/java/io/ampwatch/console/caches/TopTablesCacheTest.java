package io.ampwatch.console.caches;

import static io.ampwatch.console.caches.FakeTopics.table;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import org.junit.jupiter.api.Test;

class TopTablesCacheTest {
    private final TopTablesCache cache = new TopTablesCache(2);

    private void put(String name, Long impact) {
        cache.put(
                Names.tableKey("prod", "HR", name),
                impact == null ? null : table(name, impact).build());
    }

    @Test
    void itKeepsTheHighestImpactsFollowsChangesAndDropsAndSaysWhenItIsFull() {
        put("a", 1L);
        put("b", 2L);
        put("A", 3L);
        assertThat(cache.highestFirst()).extracting(TableStatus::getTable).containsExactly("A", "b");
        assertThat(cache.hasOverflowed()).isFalse();

        put("c", 9L);
        put("a", null);
        assertThat(cache.highestFirst()).extracting(TableStatus::getTable).containsExactly("c");
        assertThat(cache.get(Names.tableKey("prod", "HR", "b"))).isNull();
        assertThat(cache.hasOverflowed()).isTrue();
    }
}
