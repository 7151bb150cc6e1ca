package io.ampwatch.console.api;

import static io.ampwatch.console.api.Replies.answer;
import static io.ampwatch.console.api.Replies.download;

import io.ampwatch.console.caches.Caches;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.console.caches.TableDirectory;
import io.ampwatch.rules.tables.CollectScript;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The paths of the JSON API that tell of tables, and their downloads. */
record TablesApi(Caches caches, Supplier<Freshness> freshness, AlertViews alerts) {
    /** The status is null for a table that is not known. */
    record OneTable(@Nullable TableStatus status, List<FeedStatus> feeds, List<AlertViews.AlertView> alerts) {}

    record DatabaseList(List<String> databases) {}

    void route(RoutesConfig routes) {
        routes.get("/api/tables", this::tables);
        routes.get("/api/table", this::table);
        routes.get("/api/table-databases", this::databases);
        routes.get("/api/tables.csv", this::csv);
        routes.get("/api/statistics", this::scriptContents);
        routes.get("/api/statistics.sql", this::script);
    }

    private void tables(Context request) {
        Parameters asked = new Parameters(request);
        TableFilter filter = TableFilter.of(asked);
        Comparator<TableStatus> order = TableOrder.of(asked, filter);
        int offset = asked.number("offset", 0, Integer.MAX_VALUE).orElse(0);
        answer(request, freshness.get(), () -> TablesView.of(caches, alerts, filter, order, offset));
    }

    private void table(Context request) {
        Parameters asked = new Parameters(request);
        String system = asked.required("system");
        String key = Names.tableKey(
                system,
                asked.required("database").strip(),
                asked.required("table").strip());
        answer(
                request,
                freshness.get(),
                () -> new OneTable(
                        caches.fetchTable(key).orElse(null),
                        caches.feedsOf(system),
                        alerts.of(caches.tableAlerts.fetch(key).stream())));
    }

    private void databases(Context request) {
        TableFilter filter = TableFilter.of(new Parameters(request));
        Stream<String> names = filter.databases(caches).map(TableDirectory.Database::database);
        answer(request, freshness.get(), () -> new DatabaseList(TablesView.distinct(names)));
    }

    private void csv(Context request) throws IOException {
        Parameters asked = new Parameters(request);
        TableFilter filter = TableFilter.of(asked);
        Comparator<TableStatus> order = TableOrder.of(asked, filter);
        List<TableStatus> tables = current(filter).stream().sorted(order).toList();
        // A row that told of the others would pass for a table, so the name does.
        int unlisted = filter.unlisted(caches);
        download(
                request,
                unlisted == 0 ? "tables.csv" : "tables-without-" + unlisted + "-of-lowest-impact.csv",
                "text/csv",
                TablesCsv.of(tables));
    }

    private void scriptContents(Context request) {
        Parameters asked = new Parameters(request);
        TableFilter filter = ofOneSystem(asked);
        CollectScript.Budget budget = budget(asked);
        answer(request, freshness.get(), () -> ScriptView.of(filter.find(caches), budget));
    }

    /** The console holds no text of table alerts, so its script has no comments from them. */
    private void script(Context request) {
        Parameters asked = new Parameters(request);
        TableFilter filter = ofOneSystem(asked);
        CollectScript.Budget budget = budget(asked);
        List<TableStatus> found = current(filter);
        Instant asOf = found.stream()
                .map(TableStatus::getSampledAt)
                .max(Instant::compareTo)
                .orElseGet(Instant::now);
        String script = new CollectScript(found.stream(), budget).text(filter.system(), asOf, table -> List.of());
        int unlisted = filter.unlisted(caches);
        String caveat = "-- Not considered: " + Units.count(unlisted, "table")
                + " of too low an impact for the console to hold.\n";
        download(request, "statistics.sql", "text/plain", unlisted == 0 ? script : caveat + script);
    }

    /** A script runs on one system, so an empty name must not stand for all of them. */
    private static TableFilter ofOneSystem(Parameters asked) {
        if (asked.given("system").isEmpty()) {
            throw new BadRequest("system is missing");
        }
        return TableFilter.of(asked);
    }

    private static CollectScript.Budget budget(Parameters asked) {
        return new CollectScript.Budget(
                asked.number("maxStatements", 1, CollectScript.HIGHEST_LIMIT).orElse(CollectScript.DEFAULT_LIMIT),
                asked.bytes("maxScan").orElse(null));
    }

    /** A file has no way to say that it is old. */
    private List<TableStatus> current(TableFilter filter) {
        if (freshness.get() != Freshness.CURRENT) {
            throw Replies.notCaughtUp();
        }
        return filter.find(caches);
    }
}
