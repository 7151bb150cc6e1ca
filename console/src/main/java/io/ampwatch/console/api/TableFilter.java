package io.ampwatch.console.api;

import io.ampwatch.console.caches.Caches;
import io.ampwatch.console.caches.TableDirectory;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.RuleType;
import java.util.List;
import java.util.stream.Stream;

/** Picks tables by system, rule and name, in which database.table is searched. Whichever is empty matches every table. */
record TableFilter(String system, String rule, NameFilter names) {
    static TableFilter of(Parameters asked) {
        return new TableFilter(asked.optional("system"), asked.optional("rule"), asked.names());
    }

    /** Of those whose status the console holds, the highest impact first. */
    List<TableStatus> find(Caches caches) {
        return caches.tables.highestFirst().stream()
                .filter(table -> isOn(table.getSystem()))
                .filter(table -> rule.isEmpty() || table.getFiring().contains(rule))
                .filter(table -> names.matches(table.getDatabase(), table.getDatabase() + "." + table.getTable()))
                .toList();
    }

    /** How many tables of the system and database {@link #find} cannot consider, because their status is not held. */
    int unlisted(Caches caches) {
        if (!caches.tables.hasOverflowed()) {
            return 0;
        }
        int all = databases(caches)
                .filter(one -> names.isOf(one.database()))
                .mapToInt(TableDirectory.Database::tables)
                .sum();
        long held = caches.tables.highestFirst().stream()
                .filter(table -> isOn(table.getSystem()) && names.isOf(table.getDatabase()))
                .count();
        return Math.max(0, all - (int) held);
    }

    /** All of the system's. */
    Stream<TableDirectory.Database> databases(Caches caches) {
        return caches.directory.databases().filter(one -> isOn(one.system()));
    }

    boolean isOn(String ownSystem) {
        return system.isEmpty() || ownSystem.equalsIgnoreCase(system);
    }

    /** The bytes that the chosen rule puts at stake. A table's own impact is the highest of all rules that fire for it. */
    long impact(TableStatus table) {
        if (rule.isEmpty()) {
            return table.getImpact();
        }
        Long bytes = switch (RuleType.of(rule)) {
            case TABLE_SKEW -> table.getWastedBytes();
            case STALE_STATISTICS -> Long.valueOf(table.getCollectWorth());
            default -> table.getUsedBytes();
        };
        // The rules estimate an unknown size from the rows, which a status does not have.
        return bytes == null ? table.getImpact() : bytes;
    }
}
