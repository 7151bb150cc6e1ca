package io.ampwatch.console.api;

import static io.ampwatch.console.api.Replies.answer;
import static io.ampwatch.console.api.Replies.notCaughtUp;
import static io.ampwatch.console.api.Replies.send;

import io.ampwatch.console.caches.Caches;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpResponseException;
import io.javalin.http.NotFoundResponse;
import java.time.Instant;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;

/** The paths of the JSON API that tell of the present, which docs/console.md describes. {@code author} names whom a request's silence is put down to. */
public record Api(
        Caches caches,
        Supplier<Freshness> spaces,
        Supplier<Freshness> tables,
        AlertViews alerts,
        SilenceStore store,
        Function<Context, String> author) {
    /** Where silences are kept. A call returns once the silence is safe there. */
    public interface SilenceStore {
        void put(Silence silence) throws InterruptedException;
    }

    record SilenceList(List<Silence> silences) {}

    record OneSilence(Silence silence) {}

    public void route(RoutesConfig routes) {
        routes.get("/api/overview", request -> answer(request, spaces.get(), () -> Overview.of(caches, alerts)));
        routes.get("/api/heat", this::heat);
        routes.get("/api/space", this::space);
        routes.get("/api/search", this::search);
        new TablesApi(caches, tables, alerts).route(routes);
        routes.get(
                "/api/silences",
                request -> answer(request, spaces.get(), () -> new SilenceList(caches.silencesAt(Instant.now()))));
        routes.post(
                "/api/silences",
                request -> save(request, SilenceRequest.parse(request.body(), author.apply(request), Instant.now())));
        routes.delete("/api/silences/{id}", this::endSilence);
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
                .orElseThrow(() -> unknown(freshness, "no such space is known: it may have been dropped"));
        answer(request, withTables(freshness), () -> SpaceView.of(caches, alerts, space));
    }

    private void search(Context request) {
        NameFilter names = new Parameters(request).names();
        answer(request, withTables(spaces.get()), () -> SearchView.of(caches, names));
    }

    /** Tables come with the other reader, which the way to a full space must not wait for. */
    private Freshness withTables(Freshness ofSpaces) {
        return ofSpaces == Freshness.CURRENT && tables.get() != Freshness.CURRENT ? Freshness.BEHIND : ofSpaces;
    }

    private void endSilence(Context request) throws InterruptedException {
        Silence silence = caches.silences
                .get(Silences.KEY_PREFIX + request.pathParam("id"))
                .orElseThrow(() -> unknown(spaces.get(), "no such silence is in force"));
        save(request, Silences.ended(silence, Instant.now()));
    }

    /** The cache takes the silence too, so that pages show it before it has come back from Kafka. */
    private void save(Context request, Silence silence) throws InterruptedException {
        store.put(silence);
        caches.silences.put(Silences.KEY_PREFIX + silence.getId(), silence);
        send(request, new OneSilence(silence), spaces.get() == Freshness.CURRENT);
    }

    /** Only caches that are up to date can tell that something does not exist. */
    private static HttpResponseException unknown(Freshness freshness, String problem) {
        return freshness == Freshness.CURRENT ? new NotFoundResponse(problem) : notCaughtUp();
    }
}
