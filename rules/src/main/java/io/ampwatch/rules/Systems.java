package io.ampwatch.rules;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.FeedStatus;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SystemState;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** What rounds and ticks show of whole systems: their AMPs' totals, their silence, and what they no longer have. */
record Systems(
        Store<SystemState> systems, Store<RoundTotals> rounds, DroppedSpaces dropped, Policy policy, Verdicts out) {
    private static final int MAX_SPACES = Contract.MAX_DATABASES * SpaceKind.values().length;

    /** Adds a sample to its round, unless a later round has begun. */
    void count(String system, SpaceSample sample, boolean newSpace) {
        if (newSpace) {
            countNewSpace(state(system), sample.getSampledAt());
        }
        String key = Names.fold(system);
        RoundTotals round = rounds.get(key);
        if (round == null || sample.getSampledAt().isAfter(round.getSampledAt())) {
            round = AmpTotals.begin(sample);
        }
        if (sample.getSampledAt().equals(round.getSampledAt())) {
            AmpTotals.add(round, sample);
            rounds.put(key, round);
        }
    }

    void endRound(String name, RoundEnd end, Instant arrival) {
        SystemState system = state(name);
        boolean repeatedAnnouncement =
                end.getPartial() && end.getSpaces() == 0 && system.getFeeds().containsKey(SilenceRule.SPACE);
        boolean live = end.getIntervalSeconds() > 0
                && !repeatedAnnouncement
                && beat(
                        system,
                        SilenceRule.SPACE,
                        new Pulse(end.getIntervalSeconds(), end.getSampledAt(), arrival, false));
        RoundTotals round = rounds.get(Names.fold(name));
        if (round != null && accountsForAll(end, round)) {
            judgeTotals(system, round);
            if (live) {
                dropped.afterCompleteRound(system, end);
            }
        }
        systems.put(Names.fold(name), system);
    }

    /** A pulse that announces no next one turns its feed off. */
    void hear(String name, String feed, Pulse pulse) {
        SystemState system = state(name);
        beat(system, feed, pulse);
        systems.put(Names.fold(name), system);
    }

    void tick(String name, Instant arrival) {
        SystemState system = systems.get(Names.fold(name));
        if (system != null) {
            judgeSilence(system, arrival);
            dropped.sweep(system);
            systems.put(Names.fold(name), system);
        }
    }

    List<String> awaitingTick(Instant now, Instant since) {
        return systems.first("", Integer.MAX_VALUE).stream()
                .filter(system -> silence(system, now).wouldChange(system.getStanding(), since))
                .map(SystemState::getSystem)
                .toList();
    }

    /** Says whether the alert is part of what the system's first round found. */
    Alert marked(Alert alert) {
        alert.setBaseline(alert.getStartedAt().equals(state(alert.getSystem()).getFirstSampledAt()));
        return alert;
    }

    List<Alert> firing(SystemState system) {
        return Optional.ofNullable(system.getTotals())
                .flatMap(totals -> policy.alerts().firing(systemSpace(system, totals), system.getStanding()))
                .map(this::marked)
                .stream()
                .toList();
    }

    /** A round that lost samples on the way must not pass for one in which they were dropped. */
    private static boolean accountsForAll(RoundEnd end, RoundTotals round) {
        return !end.getPartial()
                && round.getSampledAt().equals(end.getSampledAt())
                && round.getSpaces() == end.getSpaces();
    }

    private void judgeTotals(SystemState system, RoundTotals round) {
        if (round.getWhole() && round.getHasDbc() && round.getAmpCapacityBytes() > 0) {
            system.setTotals(round);
            policy.alerts()
                    .apply(systemSpace(system, round), system.getStanding())
                    .map(this::marked)
                    .ifPresent(out::alert);
        }
    }

    /** False for an old or repeated pulse. */
    private boolean beat(SystemState system, String feed, Pulse pulse) {
        Pulse last = system.getFeeds().get(feed);
        if (last != null && !pulse.getSampledAt().isAfter(last.getSampledAt())) {
            return false;
        }
        system.getFeeds().compute(feed, (name, old) -> pulse.getIntervalSeconds() == 0 ? null : pulse);
        out.feed(new FeedStatus(
                system.getSystem(), feed, pulse.getSampledAt(), pulse.getArrival(), pulse.getIntervalSeconds()));
        judgeSilence(system, pulse.getArrival());
        return true;
    }

    private void judgeSilence(SystemState system, Instant now) {
        policy.alerts().apply(silence(system, now), system.getStanding()).ifPresent(out::alert);
    }

    private SilenceRule silence(SystemState system, Instant now) {
        return new SilenceRule(
                Subject.of(system.getSystem(), now),
                new TreeMap<>(system.getFeeds())
                        .entrySet().stream()
                                .map(feed -> new SilenceRule.Feed(feed.getKey(), feed.getValue()))
                                .toList(),
                policy.of(system.getSystem()).ignore());
    }

    private Rule systemSpace(SystemState system, RoundTotals totals) {
        return new SystemSpaceRule(system.getSystem(), totals, policy.of(system.getSystem()));
    }

    private void countNewSpace(SystemState system, Instant at) {
        if (system.getSpaces() >= MAX_SPACES) {
            throw new Refusal("the system " + Refusal.quote(system.getSystem()) + " has over " + MAX_SPACES
                    + " spaces, which is " + Contract.MAX_DATABASES + " databases");
        }
        system.setSpaces(system.getSpaces() + 1);
        system.setFirstSampledAt(requireNonNullElse(system.getFirstSampledAt(), at));
        systems.put(Names.fold(system.getSystem()), system);
    }

    private SystemState state(String system) {
        return Objects.requireNonNullElseGet(
                systems.get(Names.fold(system)),
                () -> new SystemState(
                        system,
                        0,
                        Alerts.quiet(),
                        null,
                        new HashMap<>(),
                        new ArrayList<>(),
                        null,
                        null,
                        new HashMap<>(),
                        null,
                        null,
                        0L,
                        "",
                        List.of()));
    }
}
