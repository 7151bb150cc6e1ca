package io.ampwatch.console.api;

import static io.ampwatch.console.api.Replies.answer;

import io.ampwatch.console.caches.Caches;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The paths of the JSON API that tell of the present, which docs/console.md describes. */
public record Api(Caches caches, Supplier<Freshness> spaces, Supplier<Freshness> tables, AlertViews alerts) {
    record OneAlert(AlertViews.AlertView alert, List<FeedStatus> feeds) {}

    public void route(RoutesConfig routes) {
        routes.get("/api/overview", request -> answer(request, spaces.get(), () -> Overview.of(caches, alerts)));
        routes.get("/api/heat", this::heat);
        routes.get("/api/space", this::space);
        routes.get("/api/alert", this::alert);
        routes.get("/api/search", this::search);
        new TablesApi(caches, tables, alerts).route(routes);
    }

    private void heat(Context request) {
        Parameters asked = new Parameters(request);
        answer(request, spaces.get(), () -> HeatMap.of(caches, asked.required("system"), asked.names()));
    }

    private void space(Context request) {
        Parameters asked = new Parameters(request);
        SpaceKind kind = asked.kind();
        String key = Names.spaceKey(asked.required("system"), asked.required("database"), kind);
        Freshness freshness = spaces.get();
        SpaceStatus space = caches.spaces
                .get(key)
                .orElseThrow(() -> Replies.unknown(freshness, "no such space is known: it may have been dropped"));
        answer(request, withTables(freshness), () -> SpaceView.of(caches, alerts, space));
    }

    private void alert(Context request) {
        String id = new Parameters(request).required("id");
        Freshness freshness = withTables(spaces.get());
        Alert alert = Stream.concat(caches.alerts.all(), caches.advice.all())
                .filter(one -> one.getId().equals(id))
                .findAny()
                .orElseThrow(() -> Replies.unknown(freshness, "no such alert of a space or a system fires"));
        answer(request, freshness, () -> new OneAlert(alerts.viewer().apply(alert), caches.feedsOf(alert.getSystem())));
    }

    private void search(Context request) {
        NameFilter names = new Parameters(request).names();
        answer(request, withTables(spaces.get()), () -> SearchView.of(caches, names));
    }

    /** Tables come with the other reader, which the way to a full space must not wait for. */
    private Freshness withTables(Freshness ofSpaces) {
        return ofSpaces == Freshness.CURRENT && tables.get() != Freshness.CURRENT ? Freshness.BEHIND : ofSpaces;
    }
}
