package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNull;

import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.tables.advice.AmpSampleRule;
import io.ampwatch.rules.tables.analysis.AmpSampling;
import io.ampwatch.rules.tables.analysis.MapPlacement;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.IndexEntry;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.SampleLife;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * What one table adds to the counts and rankings of its database and system. It is made from stored figures alone,
 * so that what was once added can be taken off again under any later configuration.
 *
 * @param places its entry in each ranking, by the ranking's prefix
 * @param colocation its colocation name, by the prefix of its peer group
 */
public record TableTally(List<String> tags, Map<String, IndexEntry> places, Map<String, String> colocation) {
    /** Tags begin with one of these. A state or a rule follows. */
    public static final String STATISTICS = "statistics ";

    public static final String SAMPLE = "sample ";
    public static final String ALERT = "alert ";

    static final String LEANING = "leaning";
    static final String HELPED = "helped";
    static final TableTally NONE = new TableTally(List.of(), Map.of(), Map.of());

    static TableTally of(TableState state) {
        TableStatus table = state.getStatus();
        List<String> tags = new ArrayList<>(List.of(STATISTICS + Names.label(table.getStatistics())));
        Map<String, IndexEntry> places = new HashMap<>();
        table.getFiring().forEach(rule -> tags.add(ALERT + rule));
        if (!table.getFiring().isEmpty()) {
            places.put(Ranking.offenders(table.getSystem()), new IndexEntry(table.getImpact(), Names.tableKey(table)));
        }
        if (table.getLeansOnSamples()) {
            tags.add(LEANING);
        }
        OpenAlert sampling = state.getStanding().getAlerts().get(RuleType.AMP_SAMPLE.label());
        if (sampling != null && sampling.getReasons().contains(AmpSampleRule.SKEWED)) {
            tags.add(HELPED);
            places.put(
                    Ranking.helped(table.getSystem()),
                    new IndexEntry(requireNonNull(table.getUsedBytes()), Names.tableKey(table)));
        }
        Optional.ofNullable(table.getSample()).ifPresent(sample -> tags.add(SAMPLE + Names.label(sample)));
        SampleLife life = state.getSample();
        if (life != null && !life.getExpired()) {
            places.put(
                    Ranking.expiries(table.getSystem()),
                    new IndexEntry(-AmpSampling.expiry(life).toEpochMilli(), Names.tableKey(table)));
        }
        return new TableTally(tags, places, colocation(state));
    }

    /** Puts this in the place of what the table added before. */
    void replace(TableTally before, SystemTables system, DatabaseTables database, Store<IndexEntry> index) {
        if (!tags.equals(before.tags)) {
            system.setCounts(recounted(system.getCounts(), before));
            database.setCounts(recounted(database.getCounts(), before));
        }
        if (!places.equals(before.places)) {
            before.places.forEach((prefix, entry) -> new Ranking(index, prefix).remove(entry));
            places.forEach((prefix, entry) -> new Ranking(index, prefix).add(entry));
        }
        if (!colocation.equals(before.colocation)) {
            before.colocation.forEach((prefix, name) -> new Ranking(index, prefix).count(name, -1));
            colocation.forEach((prefix, name) -> new Ranking(index, prefix).count(name, 1));
        }
    }

    private Map<String, Integer> recounted(Map<String, Integer> counts, TableTally before) {
        Map<String, Integer> after = new TreeMap<>(counts);
        before.tags.forEach(tag -> after.merge(tag, -1, Integer::sum));
        tags.forEach(tag -> after.merge(tag, 1, Integer::sum));
        after.values().removeIf(count -> count == 0);
        return after;
    }

    private static Map<String, String> colocation(TableState state) {
        return MapPlacement.peerGroup(state)
                .map(group -> Map.of(
                        Ranking.colocations(group),
                        Names.fold(
                                requireNonNull(requireNonNull(state.getSize()).getColocationName()))))
                .orElse(Map.of());
    }
}
