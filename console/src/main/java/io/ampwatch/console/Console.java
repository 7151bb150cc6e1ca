package io.ampwatch.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.registry.RegistryOutage;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;

/** The pages and the JSON API. docs/console.md describes each path. */
public final class Console implements AutoCloseable {
    private static final int SPACES = 0;
    private static final int TABLES = 1;
    private static final int TABLES_SHOWN = 200;
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    /** Where silences are kept. A call returns once one is. */
    public interface SilenceStore {
        void put(Silence silence) throws InterruptedException;
    }

    private final WireFormat wire;
    private final SilenceStore silences;
    private final Board board = new Board();
    private final Shelf shelf;
    private final SpaceViews views;
    private volatile List<Follower> followers = List.of();

    public Console(
            WireFormat wire,
            ConsoleLinks links,
            Function<Instant, Predicate<Alert>> maintenance,
            SilenceStore silences) {
        this.wire = wire;
        this.silences = silences;
        shelf = new Shelf(wire, Shelf.MOST_TABLES);
        views = new SpaceViews(board, shelf, links, maintenance);
    }

    /** Spaces and tables have a reader each, so that a million tables never keep a page's news waiting. */
    public void follow(Consumer<Throwable> onFatal) {
        followers = List.of(
                new Follower(wire.cluster(), board.topics(wire), onFatal),
                new Follower(wire.cluster(), shelf.topics(), onFatal));
    }

    public boolean isReady() {
        return !followers.isEmpty() && followers.get(SPACES).hasCaughtUpOnce();
    }

    public void route(RoutesConfig routes) {
        Stream.of("/", "/space", "/tables", "/silences")
                .forEach(page -> routes.get(page, request -> file(request, "index.html")));
        routes.get("/assets/{name}", request -> file(request, request.pathParam("name")));
        routes.get("/api/overview", request -> answer(request, SPACES, views.overview(Instant.now())));
        routes.get(
                "/api/heat",
                request -> answer(request, SPACES, views.heat(needed(request, "system"), given(request, "q"))));
        routes.get("/api/space", this::space);
        routes.get("/api/tables", this::tables);
        routes.get(
                "/api/table",
                request -> answer(
                        request,
                        TABLES,
                        Map.of(
                                "alerts",
                                views.alerts(
                                        shelf
                                                .alerts(Names.tableKey(
                                                        needed(request, "system"),
                                                        needed(request, "database"),
                                                        needed(request, "table")))
                                                .stream(),
                                        Instant.now()))));
        routes.get(
                "/api/tables.csv",
                request -> download(
                        request, "tables.csv", "text/csv", search(request).csv()));
        routes.get(
                "/api/statistics.sql",
                request -> download(
                        request,
                        "statistics.sql",
                        "text/plain",
                        search(request).collectScript(needed(request, "system"))));
        routes.get(
                "/api/silences", request -> answer(request, SPACES, Map.of("silences", board.silences(Instant.now()))));
        routes.post(
                "/api/silences",
                request -> keep(request, SilenceRequest.parse(request.body(), Guard.user(request), Instant.now())));
        routes.delete("/api/silences/{id}", this::expire);
        routes.exception(
                BadRequest.class,
                (e, request) -> fail(request, HttpStatus.BAD_REQUEST, String.valueOf(e.getMessage())));
        routes.exception(
                RegistryOutage.class,
                (e, request) ->
                        fail(request, HttpStatus.SERVICE_UNAVAILABLE, "the schema registry cannot be used just now"));
        routes.exception(
                KafkaException.class,
                (e, request) -> fail(request, HttpStatus.SERVICE_UNAVAILABLE, "Kafka cannot be used just now"));
    }

    @Override
    public void close() throws InterruptedException {
        for (Follower follower : followers) {
            follower.close();
        }
    }

    private void space(Context request) {
        SpaceKind kind = Stream.of(SpaceKind.values())
                .filter(one -> one.name().equalsIgnoreCase(given(request, "kind")))
                .findFirst()
                .orElseThrow(() -> new BadSetting("kind", "must be perm, spool or temp"));
        views.space(Names.spaceKey(needed(request, "system"), needed(request, "database"), kind), Instant.now())
                .ifPresentOrElse(
                        view -> answer(request, SPACES, view),
                        () -> fail(
                                request,
                                HttpStatus.NOT_FOUND,
                                isReady()
                                        ? "no such space is known: it may have been dropped"
                                        : "the console is still starting"));
    }

    private void tables(Context request) {
        List<TableStatus> found = search(request).found();
        answer(
                request,
                TABLES,
                Map.of(
                        "systems",
                                shelf.all().stream()
                                        .map(TableStatus::getSystem)
                                        .distinct()
                                        .sorted()
                                        .toList(),
                        "count", found.size(),
                        "capped", shelf.hasOverflowed(),
                        "advice", views.alerts(shelf.advice().stream(), Instant.now()),
                        "tables", found.subList(0, Math.min(TABLES_SHOWN, found.size()))));
    }

    private TableSearch search(Context request) {
        return TableSearch.of(shelf.all(), given(request, "system"), given(request, "q"), given(request, "rule"));
    }

    private void expire(Context request) throws InterruptedException {
        Silence silence = board.silences.get(Silences.KEY_PREFIX + request.pathParam("id"));
        if (silence == null) {
            fail(request, HttpStatus.NOT_FOUND, "no such silence is in force");
        } else {
            keep(request, Silences.ended(silence, Instant.now()));
        }
    }

    /** It shows at once, before it has come back from Kafka. */
    private void keep(Context request, Silence silence) throws InterruptedException {
        silences.put(silence);
        board.silences.put(Silences.KEY_PREFIX + silence.getId(), silence);
        answer(request, SPACES, Map.of("silence", silence));
    }

    /** Each answer says whether the reader behind it is up to date. */
    private void answer(Context request, int follower, Map<String, Object> view) {
        Instant now = Instant.now();
        boolean current = !followers.isEmpty() && followers.get(follower).isCurrent(now);
        request.contentType("application/json")
                .result(((ObjectNode) Json.of(view))
                        .put("now", now.toString())
                        .put("current", current)
                        .toString()
                        .getBytes(UTF_8));
    }

    private static void fail(Context request, HttpStatus status, String problem) {
        request.status(status)
                .contentType("application/json")
                .result(Json.of(Map.of("error", problem)).toString().getBytes(UTF_8));
    }

    private static void download(Context request, String name, String type, String text) {
        request.header("Content-Disposition", "attachment; filename=" + name)
                .contentType(type + "; charset=utf-8")
                .result(text.getBytes(UTF_8));
    }

    private static void file(Context request, String name) {
        InputStream content =
                name.matches("[a-z]+\\.(html|js|css|svg)") ? Console.class.getResourceAsStream("/web/" + name) : null;
        if (content == null) {
            fail(request, HttpStatus.NOT_FOUND, "there is no such file");
        } else {
            request.contentType(TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8")
                    .result(content);
        }
    }

    private static String given(Context request, String name) {
        return requireNonNullElse(request.queryParam(name), "");
    }

    private static String needed(Context request, String name) {
        return BadSetting.required(name, request.queryParam(name));
    }
}
