package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.Ahead;
import io.ampwatch.rules.evaluation.TableOutput;
import io.ampwatch.rules.evaluation.TableStores;
import io.ampwatch.rules.feeds.RefusedNames;
import io.ampwatch.rules.tables.advice.AllAmpSamplingRule;
import io.ampwatch.rules.tables.advice.TableRules;
import io.ampwatch.rules.tables.analysis.MapPlacement;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.DatabaseTables;
import io.ampwatch.schemas.avro.IndexEntry;
import io.ampwatch.schemas.avro.MapMove;
import io.ampwatch.schemas.avro.SamplingAdvice;
import io.ampwatch.schemas.avro.SystemTables;
import io.ampwatch.schemas.avro.TableFeed;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Goes through the databases that have changed, for all that one reading cannot show: tables that are gone or lack
 * statistics, better maps, culprits, and the advice on sampling. After a change of the configuration it judges every
 * table again. It works in slices, so that each fits a transaction.
 */
final class TableReview {
    /** A producer that marks no rounds gets its review this long after a reading. */
    private static final Duration DELAY = Duration.ofSeconds(15);

    private static final int SLICE_TABLES = 4000;
    private static final int SLICE_DATABASES = 1000;
    private static final int HELPED_NAMED = 10;

    private final TableStores stores;
    private final TableRules rules;
    private final TableOutput out;
    private final SystemTables system;
    private final TableFeeds feeds;
    private final TableRemoval removal;
    private final RefusedNames refusedSizes;
    private final RefusedNames refusedStatistics;
    private final Map<String, List<IndexEntry>> leadingNames = new HashMap<>();
    private int budget = SLICE_TABLES;

    TableReview(TableStores stores, TableRules rules, SystemTables system) {
        this.stores = stores;
        this.rules = rules;
        this.system = system;
        out = rules.out();
        feeds = new TableFeeds(system);
        refusedSizes = feeds.refused(TableFeed.SIZES);
        refusedStatistics = feeds.refused(TableFeed.STATISTICS);
        removal = new TableRemoval(stores, rules.policy().alerts(), out, system);
    }

    /** A review that is due later than any can be was planned before the clock was put back. */
    static boolean isDue(SystemTables system, Instant now) {
        Instant at = system.getReviewAt();
        return system.getReviewFrom() != null || (at != null && !at.isAfter(now)) || Ahead.of(at, now.plus(DELAY));
    }

    static void plan(SystemTables system, Instant arrival) {
        system.setReviewAt(requireNonNullElse(system.getReviewAt(), arrival.plus(DELAY)));
    }

    /** Does one slice of the review that is under way, or of a new one. */
    void slice() {
        String prefix = Names.systemKey(system.getSystem());
        if (system.getReviewFrom() == null) {
            String fingerprint = rules.policy().fingerprint(system.getSystem());
            system.setRejudging(!fingerprint.equals(system.getJudgedBy()));
            system.setJudgedBy(fingerprint);
            system.setFullReview(system.getFullReviewDue() || system.getRejudging());
            system.setFullReviewDue(false);
            system.setReviewAt(null);
        }
        List<DatabaseTables> databases = stores.databases()
                .range(prefix, requireNonNullElse(system.getReviewFrom(), prefix), SLICE_DATABASES + 1);
        for (int i = 0; i < databases.size(); i++) {
            if (i == SLICE_DATABASES || budget == 0 || !review(databases.get(i))) {
                system.setReviewFrom(TableStores.key(databases.get(i)));
                return;
            }
        }
        system.setReviewFrom(null);
        system.setRejudging(false);
        advise();
    }

    /** False if the slice ended within the database. */
    private boolean review(DatabaseTables database) {
        String prefix = TableStores.key(database);
        if (database.getReviewFrom() == null && !begin(database)) {
            return true;
        }
        List<TableState> found =
                stores.tables().range(prefix, requireNonNullElse(database.getReviewFrom(), prefix), budget + 1);
        List<TableState> tables = found.subList(0, Math.min(budget, found.size()));
        budget -= tables.size();
        List<TableState> living = new ArrayList<>();
        for (TableState table : tables) {
            feeds.goneAt(table)
                    .filter(time -> !isAmong(refusedSizes, table))
                    .ifPresentOrElse(
                            time -> removal.remove(table, database, Ending.GONE, time), () -> living.add(table));
        }
        living.forEach(table -> review(table, database));
        database.setCulprits(CulpritSelection.of(database, living));
        boolean done = found.size() == tables.size();
        database.setReviewFrom(
                done ? null : Names.tableKey(found.get(tables.size()).getStatus()));
        if (done && database.getSizedAt() != null) {
            out.culprits(
                    system.getSystem(),
                    new Culprits(database.getDatabase(), database.getSizedAt(), database.getCulprits()));
            database.setCulprits(List.of());
        }
        stores.save(database);
        return done;
    }

    /** False if there is nothing to look at. */
    private boolean begin(DatabaseTables database) {
        Instant file = system.getStatistics().getFileRound();
        boolean covered =
                file != null && file.equals(database.getStatisticsAt()) && !file.equals(database.getCoveredAt());
        if (covered) {
            database.setCoveredAt(file);
        }
        boolean due = covered || database.getChanged() || system.getFullReview();
        database.setChanged(false);
        return due && database.getTables() > 0;
    }

    private void review(TableState table, DatabaseTables database) {
        TableTally before = TableTally.of(table);
        MapMove move = table.getMove();
        Optional<Instant> lacking =
                feeds.withoutStatisticsAt(table, database).filter(time -> !isAmong(refusedStatistics, table));
        if (lacking.isPresent()) {
            table.setStatistics(List.of());
            table.setStatisticsAt(lacking.get());
        }
        boolean judged = lacking.isPresent() || system.getRejudging();
        if (judged) {
            rules.judge(table, system.getSeenAt());
        }
        TableSize size = table.getSize();
        if (size != null) {
            Long free = database.getRoom() == null ? null : database.getRoom().getAmpFreeBytes();
            rules.judgeMap(table, size, MapPlacement.move(size, system.getMaps(), peersName(before), free));
        }
        TableTally after = TableTally.of(table);
        if (judged || !after.equals(before) || !Objects.equals(move, table.getMove())) {
            after.replace(before, system, database, stores.index());
            stores.tables().put(Names.tableKey(table.getStatus()), table);
            out.status(table.getStatus());
        }
    }

    /** The colocation name of most of the table's peers, unless the table has it and no other name is as common. */
    private @Nullable String peersName(TableTally table) {
        for (Map.Entry<String, String> own : table.colocation().entrySet()) {
            List<IndexEntry> names =
                    leadingNames.computeIfAbsent(own.getKey(), group -> new Ranking(stores.index(), group).top(2));
            if (names.size() == 2
                    && (!names.get(0).getItem().equals(own.getValue())
                            || names.get(0).getRank() == names.get(1).getRank())) {
                return names.get(0).getItem();
            }
        }
        return null;
    }

    private static boolean isAmong(RefusedNames refused, TableState table) {
        return refused.mayHold(
                table.getStatus().getDatabase(), null, table.getStatus().getTable());
    }

    private void advise() {
        List<String> helped = new Ranking(stores.index(), Ranking.helped(system.getSystem()))
                .top(HELPED_NAMED).stream()
                        .map(entry -> requireNonNull(stores.tables().get(entry.getItem()))
                                .getStatus())
                        .map(table -> table.getDatabase() + "." + table.getTable())
                        .toList();
        SamplingAdvice advice = AllAmpSamplingRule.advice(
                system.getCounts().getOrDefault(TableTally.LEANING, 0),
                system.getCounts().getOrDefault(TableTally.HELPED, 0),
                helped);
        boolean news = !Objects.equals(advice, system.getAdvice());
        system.setAdvice(advice);
        Rule rule = new AllAmpSamplingRule(Subject.tablesOf(system.getSystem(), system.getSeenAt()), advice);
        rules.apply(rule, system.getStanding(), news);
    }
}
