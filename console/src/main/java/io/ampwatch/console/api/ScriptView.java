package io.ampwatch.console.api;

import io.ampwatch.rules.tables.CollectScript;
import io.ampwatch.schemas.avro.TableStatus;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The answer of /api/statistics: what the COLLECT script holds and leaves out.
 *
 * @param leftOut the tables that do not fit its budget
 * @param staging how many tables it leaves out because their next load would undo the work
 * @param tablesLeftOut the most worthwhile tables of both kinds
 */
record ScriptView(
        CollectScript.Tally scanned, CollectScript.Tally leftOut, long staging, List<TableStatus> tablesLeftOut) {
    private static final int NAMED = 200;

    static ScriptView of(List<TableStatus> found, CollectScript.Budget budget) {
        CollectScript.Contents script = new CollectScript(found.stream(), budget).contents();
        Set<TableStatus> chosen = Collections.newSetFromMap(new IdentityHashMap<>());
        chosen.addAll(script.tables());
        return new ScriptView(
                script.scanned(),
                script.leftOut(),
                script.staging(),
                found.stream()
                        .filter(table -> table.getCollectWorth() > 0 && !chosen.contains(table))
                        .sorted(Comparator.comparingLong(TableStatus::getCollectWorth)
                                .reversed())
                        .limit(NAMED)
                        .toList());
    }
}
