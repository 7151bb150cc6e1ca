package io.ampwatch.console.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.ampwatch.console.caches.Caches;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.names.RuleType;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The answer of /api/overview.
 *
 * @param counts the firing alerts by severity
 * @param next the first of the {@code nextCount} spaces that fail next
 * @param fullDisks the alerts of {@code system-space}, which fail next too, but are about no one space
 */
record Overview(
        List<SystemView> systems,
        Map<String, Long> counts,
        List<FailingSpace> next,
        int nextCount,
        List<AlertViews.AlertView> fullDisks,
        List<AlertViews.AlertView> alerts) {
    private static final int NEXT_SHOWN = 10;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record SystemView(
            String name,
            long spaces,
            List<FeedStatus> feeds,
            @Nullable Instant sampledAt,
            @Nullable Instant oldestSampledAt) {}

    static Overview of(Caches caches, AlertViews alerts) {
        Set<String> systems = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        caches.spaces.all().map(SpaceStatus::getSystem).forEach(systems::add);
        caches.feeds.all().map(FeedStatus::getSystem).forEach(systems::add);
        List<Alert> firing =
                Stream.concat(caches.alerts.all(), caches.advice.all()).toList();
        List<FailingSpace> failing = FailingSpace.among(caches.spaces.all(), firing);
        return new Overview(
                systems.stream().map(name -> system(caches, name)).toList(),
                firing.stream()
                        .collect(Collectors.groupingBy(
                                alert -> Names.label(alert.getSeverity()), Collectors.counting())),
                failing.stream().limit(NEXT_SHOWN).toList(),
                failing.size(),
                alerts.of(firing.stream().filter(alert -> alert.getRule().equals(RuleType.SYSTEM_SPACE.label()))),
                alerts.of(firing.stream()));
    }

    private static SystemView system(Caches caches, String name) {
        List<Instant> sampled =
                caches.spaces.ofSystem(name).map(SpaceStatus::getSampledAt).toList();
        return new SystemView(
                name,
                sampled.size(),
                caches.feedsOf(name),
                sampled.stream().max(Instant::compareTo).orElse(null),
                sampled.stream().min(Instant::compareTo).orElse(null));
    }
}
