package io.ampwatch.console.api;

import io.ampwatch.console.caches.Caches;
import io.ampwatch.rules.policy.ThresholdSettings;
import io.ampwatch.schemas.alerts.Unmatched;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Silence;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The path of the JSON API that tells which silences and thresholds match no system, space or table that is known. */
public record UnmatchedApi(Caches caches, BooleanSupplier current, List<ThresholdSettings> thresholds) {
    /** {@code number} counts the configuration's entries from 1. */
    record Threshold(int number, Matchers matchers) {}

    /** The silences are given by their ids. */
    record Found(List<String> silences, List<Threshold> thresholds) {}

    public void route(RoutesConfig routes) {
        routes.get("/api/unmatched", this::answer);
    }

    private void answer(Context request) {
        if (!current.getAsBoolean()) {
            throw Replies.notCaughtUp();
        }
        List<Threshold> entries = IntStream.range(0, thresholds.size())
                .mapToObj(index -> new Threshold(index + 1, matchers(thresholds.get(index))))
                .toList();
        List<String> silences = unmatched(caches.silencesAt(Instant.now()), Silence::getMatchers).stream()
                .map(Silence::getId)
                .toList();
        Replies.send(request, new Found(silences, unmatched(entries, Threshold::matchers)), true);
    }

    /** Once the console has left tables out, it cannot tell that a pattern of tables matches none. */
    private <T> List<T> unmatched(List<T> entries, Function<T, Matchers> matchers) {
        boolean hasAllTables = !caches.tables.hasOverflowed();
        Unmatched<T> search = new Unmatched<>(
                entries.stream()
                        .filter(entry -> hasAllTables
                                || matchers.apply(entry).getTables().isEmpty())
                        .toList(),
                matchers);
        caches.spaces.all().forEach(search::see);
        caches.alerts.all().forEach(search::see);
        caches.feeds.all().forEach(feed -> search.seeDatabase(feed.getSystem(), null));
        caches.directory.databases().forEach(known -> search.seeDatabase(known.system(), known.database()));
        caches.tables.highestFirst().forEach(search::see);
        return search.entries();
    }

    private static Matchers matchers(ThresholdSettings entry) {
        return new Matchers(
                Stream.ofNullable(entry.system()).toList(),
                Stream.ofNullable(entry.database()).toList(),
                Stream.ofNullable(entry.table()).toList(),
                List.of(),
                Stream.ofNullable(entry.kind()).toList(),
                List.of());
    }
}
