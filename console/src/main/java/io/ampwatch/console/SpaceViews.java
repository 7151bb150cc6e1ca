package io.ampwatch.console;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpacePicture;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The API's answers about spaces and alerts. */
record SpaceViews(Board board, Shelf shelf, ConsoleLinks links, Function<Instant, Predicate<Alert>> maintenance) {
    private static final int NEXT = 10;
    private static final int ALERTS = 100;
    private static final int HEAT_ROWS = 25;
    private static final int TABLES = 5;

    private static final Comparator<SpaceStatus> FULLEST = Comparator.comparing(
                    (SpaceStatus space) -> requireNonNullElse(space.getFill(), -1.0), Comparator.reverseOrder())
            .thenComparing(SpaceStatus::getDatabase)
            .thenComparing(SpaceStatus::getKind);

    private static final Comparator<Alert> GRAVEST = Comparator.comparing(Alert::getSeverity)
            .thenComparingLong(Alert::getImpactBytes)
            .thenComparing(Alert::getAt)
            .reversed()
            .thenComparing(Alert::getId);

    Map<String, Object> overview(Instant now) {
        Map<String, Long> counts = board.firing.values().stream()
                .collect(Collectors.groupingBy(alert -> Names.label(alert.getSeverity()), Collectors.counting()));
        List<SpaceStatus> next = board.spaces.values().stream()
                .filter(space -> !space.getIgnored() && (isFull(space) || space.getForecast() != null))
                .sorted(Comparator.comparing(SpaceViews::fullAt).thenComparing(FULLEST))
                .limit(NEXT)
                .toList();
        return Map.of(
                "systems",
                systems(),
                "counts",
                counts,
                "next",
                next,
                "alerts",
                alerts(board.firing.values().stream(), now));
    }

    Map<String, Object> heat(String system, String search) {
        List<SpaceStatus> found = board.spacesOf(system)
                .filter(space -> space.getFill() != null
                        && Names.fold(space.getDatabase()).contains(Names.fold(search)))
                .sorted(FULLEST)
                .toList();
        List<Map<String, Object>> rows = found.stream()
                .limit(HEAT_ROWS)
                .map(space -> Map.of(
                        "status",
                        space,
                        "cells",
                        picture(space)
                                .map(picture -> HeatMap.cells(space, picture))
                                .orElse(List.of())))
                .toList();
        int amps = found.stream().mapToInt(SpaceStatus::getAmps).max().orElse(0);
        return Map.of("count", found.size(), "amps", amps, "ampsPerCell", HeatMap.ampsPerCell(amps), "rows", rows);
    }

    Optional<Map<String, Object>> space(String key, Instant now) {
        return Optional.ofNullable(board.spaces.get(key)).map(space -> {
            Map<String, Object> view = new HashMap<>(Map.of(
                    "status",
                    space,
                    "feeds",
                    feeds(space.getSystem()),
                    "tables",
                    space.getKind() == SpaceKind.PERM ? heaviest(space) : List.of(),
                    "alerts",
                    alerts(board.firing.values().stream().filter(alert -> isAbout(alert, key)), now)));
            picture(space).ifPresent(picture -> {
                ObjectNode drawn = (ObjectNode) Json.of(picture);
                view.put("picture", drawn.set("ampBytes", Json.of(HeatMap.ampBytes(picture))));
            });
            return view;
        });
    }

    List<JsonNode> alerts(Stream<Alert> alerts, Instant now) {
        Predicate<Alert> inWindow = maintenance.apply(now);
        Map<Silence, AlertMatcher> silences = board.silences(now).stream()
                .filter(silence -> !silence.getStartsAt().isAfter(now))
                .collect(Collectors.toMap(silence -> silence, silence -> new AlertMatcher(silence.getMatchers())));
        return alerts.sorted(GRAVEST)
                .limit(ALERTS)
                .<JsonNode>map(alert -> ((ObjectNode) Json.of(alert))
                        .put("console", links.of(alert))
                        .put("inMaintenance", inWindow.test(alert))
                        .set(
                                "silencedUntil",
                                Json.of(silences.entrySet().stream()
                                        .filter(silence -> silence.getValue().test(alert))
                                        .map(silence -> silence.getKey().getEndsAt())
                                        .max(Comparator.naturalOrder())
                                        .orElse(null))))
                .toList();
    }

    private List<Map<String, Object>> systems() {
        Map<String, List<SpaceStatus>> spaces = board.spaces.values().stream()
                .collect(Collectors.groupingBy(
                        SpaceStatus::getSystem,
                        () -> new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
                        Collectors.toList()));
        board.feeds.values().forEach(feed -> spaces.putIfAbsent(feed.getSystem(), List.of()));
        return spaces.entrySet().stream()
                .map(system -> {
                    Map<String, Object> view = new HashMap<>(Map.of(
                            "name",
                            system.getKey(),
                            "spaces",
                            system.getValue().size(),
                            "feeds",
                            feeds(system.getKey())));
                    system.getValue().stream()
                            .map(SpaceStatus::getSampledAt)
                            .max(Comparator.naturalOrder())
                            .ifPresent(latest -> view.put("sampledAt", latest));
                    return view;
                })
                .toList();
    }

    private List<FeedStatus> feeds(String system) {
        return board.feeds.values().stream()
                .filter(feed -> Names.fold(feed.getSystem()).equals(Names.fold(system)))
                .sorted(Comparator.comparingInt(FeedStatus::getIntervalSeconds).thenComparing(FeedStatus::getFeed))
                .toList();
    }

    /** By a table's bytes on the space's hottest AMP, which are exact if that is its own hottest, and else a mean. */
    private List<Map<String, Object>> heaviest(SpaceStatus space) {
        ToLongFunction<TableStatus> bytes = table -> Objects.equals(table.getHottestAmp(), space.getHottestAmp())
                ? requireNonNull(table.getHottestAmpBytes())
                : (requireNonNull(table.getUsedBytes()) - requireNonNull(table.getHottestAmpBytes()))
                        / Math.max(1, space.getAmps() - 1);
        return shelf.all().stream()
                .filter(table -> table.getHottestAmpBytes() != null
                        && table.getDatabase().equalsIgnoreCase(space.getDatabase())
                        && table.getSystem().equalsIgnoreCase(space.getSystem()))
                .sorted(Comparator.comparingLong(bytes).reversed())
                .limit(TABLES)
                .map(table -> Map.<String, Object>of("status", table, "bytesOnAmp", bytes.applyAsLong(table)))
                .toList();
    }

    private Optional<SpacePicture> picture(SpaceStatus space) {
        return Optional.ofNullable(board.pictures.get(Names.spaceKey(space))).map(Supplier::get);
    }

    private static boolean isAbout(Alert alert, String spaceKey) {
        return alert.getDatabase() != null
                && alert.getKind() != null
                && Names.spaceKey(alert.getSystem(), alert.getDatabase(), alert.getKind())
                        .equals(spaceKey);
    }

    private static boolean isFull(SpaceStatus space) {
        return requireNonNullElse(space.getFill(), 0.0) >= 1;
    }

    private static Instant fullAt(SpaceStatus space) {
        return isFull(space) || space.getForecast() == null
                ? Instant.MIN
                : space.getForecast().getFullAt();
    }
}
