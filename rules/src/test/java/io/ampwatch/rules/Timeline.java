package io.ampwatch.rules;

import io.ampwatch.rules.SpaceWatch.Verdict;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** One space whose settings a test changes and whose samples it sends, minute by minute. */
final class Timeline {
    static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
    static final long MB = 1_000_000;

    final SpaceSample settings;
    final List<Alert> alerts = new ArrayList<>();
    SpaceStatus status;

    private final SpaceWatch watch;

    Timeline(long limitBytes, int amps, int skewPercent, int softLimitPercent) {
        settings = new SpaceSample(
                "Sales", SpaceKind.PERM, START, amps, limitBytes, 0L, skewPercent, List.of(), null, null);
        watch = new SpaceWatch(new MemoryStore<>(), new MemoryStore<>(), system -> softLimitPercent);
    }

    /** False if the sample was ignored. */
    boolean at(int minute, long... usedBytes) {
        settings.setSampledAt(START.plus(Duration.ofMinutes(minute)));
        settings.setUsedBytes(Arrays.stream(usedBytes).boxed().toList());
        Optional<Verdict> verdict = watch.judge("prod", settings);
        verdict.ifPresent(judged -> {
            status = judged.status();
            alerts.addAll(judged.alerts());
        });
        return verdict.isPresent();
    }

    List<Alert> of(String rule) {
        return alerts.stream().filter(alert -> alert.getRule().equals(rule)).toList();
    }

    /** Each record of a rule as "minute state severity cause reasons". */
    List<String> story(String rule) {
        return of(rule).stream()
                .map(alert -> String.join(
                        " ",
                        String.valueOf(
                                Duration.between(START, alert.getSampledAt()).toMinutes()),
                        Names.label(alert.getState()),
                        Names.label(alert.getSeverity()),
                        Names.label(alert.getCause()),
                        String.join(",", alert.getReasons())))
                .toList();
    }
}
