package io.ampwatch.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.WireFormat;
import org.junit.jupiter.api.Test;

class ShelfTest {
    private final Shelf shelf = new Shelf(new WireFormat(new Cluster("unused:1"), null), 2);

    private void put(String name, Long impact) {
        TableStatus table = new TableStatus();
        table.setSystem("prod");
        table.setDatabase("HR");
        table.setTable(name);
        table.setImpact(impact == null ? 0 : impact);
        shelf.put(Names.tableKey(table), impact == null ? null : table);
    }

    @Test
    void itKeepsTheHighestImpactsFollowsChangesAndDropsAndSaysWhenItIsFull() {
        put("a", 1L);
        put("b", 2L);
        put("A", 3L);
        assertThat(shelf.all()).extracting(TableStatus::getTable).containsExactly("A", "b");
        assertThat(shelf.hasOverflowed()).isFalse();

        put("c", 9L);
        put("a", null);
        assertThat(shelf.all()).extracting(TableStatus::getTable).containsExactly("c");
        assertThat(shelf.hasOverflowed()).isTrue();
    }
}
