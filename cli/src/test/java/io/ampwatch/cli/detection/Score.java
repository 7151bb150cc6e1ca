package io.ampwatch.cli.detection;

import io.ampwatch.cli.report.Replay;
import io.ampwatch.collector.simulator.Warehouse;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Severity;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;

/** Plays every story through the rules, and counts pages against the simulator's aborts. */
record Score(int aborts, int warned, int pages, int falsePages, int learningPages) {
    static final Score NONE = new Score(0, 0, 0, 0, 0);

    private static final Instant START = Instant.parse("2026-03-02T00:00:00Z");
    private static final int LEAST_LEAD = 10;
    private static final int MOST_LEAD = 6 * 60;
    private static final double LOST_ROUNDS = 0.05;

    /** Rounds come up to a fifth of the interval early or late, and some are lost. */
    static Score of(Story story, long seed, int copies, int intervalMinutes) {
        Random random = new Random(new SplittableRandom(1000 * seed + story.ordinal()).nextLong());
        Warehouse warehouse = new Warehouse("simulated", Plot.AMPS, 0, random.nextLong());
        List<Plot> plots = new ArrayList<>();
        for (int i = 0; i < copies; i++) {
            Plot plot = new Plot("DB" + i, story, warehouse, new Random(random.nextLong()));
            story.script.accept(plot);
            plots.add(plot);
        }
        Map<String, List<Integer>> pages = new HashMap<>();
        Replay replay = Replay.withoutDays(new Policy(system -> DbsControl.DEFAULTS, List.of(), ""), alert -> {
            if (alert.getState() == AlertState.FIRING && alert.getSeverity() == Severity.CRITICAL) {
                pages.computeIfAbsent(alert.getDatabase(), name -> new ArrayList<>())
                        .add((int) Duration.between(START, alert.getAt()).toMinutes());
            }
        });
        int nextRound = 0;
        for (int minute = 0; minute < story.days() * Plot.DAY; minute++) {
            for (Plot plot : plots) {
                plot.play(minute);
            }
            if (minute == nextRound) {
                nextRound += intervalMinutes + random.nextInt(-intervalMinutes / 5, intervalMinutes / 5 + 1);
                if (random.nextDouble() >= LOST_ROUNDS) {
                    warehouse.round(
                            START.plusSeconds(60L * minute), Duration.ofMinutes(intervalMinutes), replay::space);
                }
            }
        }
        return plots.stream()
                .map(plot -> of(plot, pages.getOrDefault(plot.name, List.of())))
                .reduce(NONE, Score::plus);
    }

    /** Whether so many days after the start is the last of a month. */
    static boolean isMonthEnd(int day) {
        return START.atZone(ZoneOffset.UTC).plusDays(day + 1L).getDayOfMonth() == 1;
    }

    /** The first page in the six hours before an abort is true. Every other page is false. */
    private static Score of(Plot plot, List<Integer> pages) {
        List<Integer> scored =
                pages.stream().filter(page -> page >= plot.story.scoredFrom()).toList();
        int warned = 0;
        int truePages = 0;
        for (int abort : plot.aborts) {
            Optional<Integer> first = scored.stream()
                    .filter(page -> page <= abort && abort - page <= MOST_LEAD)
                    .findFirst();
            truePages += first.isPresent() ? 1 : 0;
            warned += first.filter(page -> abort - page >= LEAST_LEAD).isPresent() ? 1 : 0;
        }
        return new Score(
                plot.aborts.size(), warned, scored.size(), scored.size() - truePages, pages.size() - scored.size());
    }

    Score plus(Score other) {
        return new Score(
                aborts + other.aborts,
                warned + other.warned,
                pages + other.pages,
                falsePages + other.falsePages,
                learningPages + other.learningPages);
    }

    @Override
    public String toString() {
        return "warned %d of %d aborts; %d of %d pages false; %d while learning"
                .formatted(warned, aborts, falsePages, pages, learningPages);
    }
}
