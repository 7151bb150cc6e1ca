package io.ampwatch.console.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ampwatch.console.caches.Caches;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The answer of /api/overview. {@code counts} has the firing alerts by severity, and {@code next} the spaces that fail next. */
record Overview(
        List<SystemView> systems, Map<String, Long> counts, List<SpaceStatus> next, List<AlertViews.AlertView> alerts) {
    private static final int NEXT_SHOWN = 10;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record SystemView(
            String name,
            long spaces,
            List<FeedStatus> feeds,
            @Nullable Instant sampledAt) {}

    static Overview of(Caches caches, AlertViews alerts) {
        Set<String> systems = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        caches.spaces.all().map(SpaceStatus::getSystem).forEach(systems::add);
        caches.feeds.all().map(FeedStatus::getSystem).forEach(systems::add);
        return new Overview(
                systems.stream().map(name -> system(caches, name)).toList(),
                caches.alerts
                        .all()
                        .collect(Collectors.groupingBy(
                                alert -> Names.label(alert.getSeverity()), Collectors.counting())),
                caches.spaces
                        .all()
                        .filter(space -> !space.getIgnored() && (isFull(space) || space.getForecast() != null))
                        .sorted(Comparator.comparing(Overview::fullAt).thenComparing(HeatMap.FULLEST_FIRST))
                        .limit(NEXT_SHOWN)
                        .toList(),
                alerts.of(caches.alerts.all()));
    }

    private static SystemView system(Caches caches, String name) {
        List<Instant> sampled =
                caches.spaces.ofSystem(name).map(SpaceStatus::getSampledAt).toList();
        return new SystemView(
                name, sampled.size(), caches.feedsOf(name), sampled.isEmpty() ? null : Collections.max(sampled));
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
