package io.ampwatch.rules.systems;

import io.ampwatch.rules.alerts.AlertLifeCycle;
import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.feeds.CompleteRounds;
import io.ampwatch.rules.feeds.InputLostRule;
import io.ampwatch.rules.feeds.UnjudgedTally;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.remedies.ReleaseFeatures;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.ImportRhythm;
import io.ampwatch.schemas.avro.InputLost;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.Refused;
import io.ampwatch.schemas.avro.RefusedName;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.Unjudged;
import io.ampwatch.schemas.names.FeedNames;
import io.ampwatch.schemas.names.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Handles the events about a whole system: ends of rounds and imports, refusals, gaps and ticks. */
public record SystemEvaluator(
        SystemStates states,
        RoundCounter rounds,
        SpaceSweep sweep,
        SpaceRemoval removal,
        Policy policy,
        SpaceOutput out) {
    public void endRound(SystemState system, RoundEnd end, Instant arrival) {
        Unjudged unjudged = new UnjudgedTally(system.getUnjudged()).of(FeedNames.SPACE);
        List<RefusedName> refused = unjudged.getNames();
        int withoutFigures = refused.size() - unjudged.getCounted().size();
        boolean live = feeds(system).endRound(end, arrival);
        if (live) {
            lapses().recheck(system, arrival);
        }
        RoundTotals round = rounds.latest(system.getSystem());
        if (round != null && speaksFor(end, round)) {
            takeTotals(system, round, end.getSpaces());
            // A round that lost samples on the way must not pass for one in which they were dropped.
            if (round.getSpaces() + withoutFigures == end.getSpaces()
                    && (live || !end.getExportedKinds().isEmpty())) {
                sweepAfterCompleteRound(system, end, refused);
            }
        }
        if (system.getSweepFrom() != null && system.getForgetting().isEmpty()) {
            // Rounds move a sweep on too, so that it does not depend on ticks.
            sweep.slice(system, arrival);
            askForTick(system);
        }
    }

    public void endImport(SystemState system, ImportEnd end, Instant arrival) {
        ImportRhythm before = system.getImports();
        feeds(system).endImport(end, arrival);
        lapses().afterImport(system, before, arrival);
    }

    public void forget(String name, Forget order, Instant arrival) {
        removal.forget(name, order, arrival);
        if (states.get(name).getLapses() != null) {
            states.update(name, system -> lapses().recheck(system, arrival));
        }
    }

    /** Where a feed has rounds, their ends judge what was refused. */
    public void refuse(String name, Refused refused, Instant arrival) {
        rounds.refuse(name, refused, arrival);
        if (!states.get(name).getFeeds().containsKey(refused.getFeed())) {
            states.update(name, system -> feeds(system).alerts(arrival).judge(out));
        }
    }

    public void lose(SystemState input, InputLost gap, Instant arrival) {
        input.setGaps(InputLostRule.with(input.getGaps(), gap, arrival));
        judgeGaps(input, arrival);
    }

    /** Does one slice of the work that is due, or else judges what only time can change. */
    public void tick(SystemState system, Instant arrival, Duration running) {
        if (!hasWork(system)) {
            feeds(system).tick(arrival, running);
            judgeGaps(system, arrival);
        } else if (!system.getForgetting().isEmpty()) {
            removal.slice(system, arrival);
        } else {
            if (system.getSweepFrom() == null) {
                judgeAgain(system, arrival);
            }
            sweep.begin(system);
            sweep.slice(system, arrival);
        }
        askForTick(system);
    }

    public List<String> awaitingTick(Instant now, Instant since) {
        Map<String, SystemState> systems = new TreeMap<>();
        states.all().forEach(system -> systems.put(Names.fold(system.getSystem()), system));
        policy.listed()
                .forEach(listed ->
                        systems.computeIfAbsent(Names.fold(listed.name()), key -> states.blank(listed.name())));
        return systems.values().stream()
                .filter(system -> hasWork(system)
                        || feeds(system).wantTick(now, Duration.between(since, now))
                        || inputLost(system, now)
                                .filter(rule -> AlertLifeCycle.wouldChange(rule, system.getStanding()))
                                .isPresent())
                .map(SystemState::getSystem)
                .toList();
    }

    public List<Alert> firing(SystemState system) {
        return systemSpace(system).flatMap(rule -> policy.alerts().firing(rule, system.getStanding())).stream()
                .map(states::marked)
                .toList();
    }

    /** Those about its feeds and its input too. */
    public List<Alert> firing(Subject subject) {
        SystemState system = states.get(subject.system());
        List<Alert> firing = new ArrayList<>(firing(system));
        firing.addAll(feeds(system).alerts(subject.at()).firing());
        lapses().firing(system, subject.at()).ifPresent(firing::add);
        inputLost(system, subject.at())
                .flatMap(rule -> policy.alerts().firing(rule, system.getStanding()))
                .ifPresent(firing::add);
        return firing;
    }

    /** For the feeds of sessions and of errors. */
    public void hear(String name, String feed, Pulse pulse) {
        states.update(name, system -> feeds(system).hear(feed, pulse));
    }

    private LapseWatch lapses() {
        return new LapseWatch(sweep.spaces(), policy, out);
    }

    private SystemFeeds feeds(SystemState system) {
        return new SystemFeeds(system, rounds, policy, out);
    }

    private static boolean speaksFor(RoundEnd end, RoundTotals round) {
        return !end.getPartial()
                && round.getSampledAt().equals(end.getSampledAt())
                && round.getSpaces() > round.getRefused();
    }

    /** A changed configuration is left to the tick, which judges the system's own alerts again before it sweeps. */
    private void sweepAfterCompleteRound(SystemState system, RoundEnd end, List<RefusedName> refused) {
        CompleteRounds complete = new CompleteRounds(system);
        boolean someAbsent = system.getSpaces() > end.getSpaces() - refused.size();
        if (complete.add(end, refused) && complete.canShowGone() && someAbsent && !hasWork(system)) {
            sweep.begin(system);
        }
    }

    private boolean hasWork(SystemState system) {
        return system.getSweepFrom() != null
                || !system.getForgetting().isEmpty()
                || !system.getJudgedBy().equals(policy.fingerprint(system.getSystem()));
    }

    private void askForTick(SystemState system) {
        if (hasWork(system)) {
            out.tickWanted(system.getSystem());
        }
    }

    private void judgeAgain(SystemState system, Instant now) {
        if (policy.of(system.getSystem()).ignore()) {
            policy.alerts()
                    .end(Subject.of(system.getSystem(), now), system.getStanding(), Ending.IGNORED)
                    .forEach(out::alert);
        }
        judgeTotals(system);
    }

    /**
     * A round that lacks some spaces gives a lower bound of each AMP's use, which can raise the alert and not clear it.
     * The capacity is then that of an earlier round, since perm only moves between databases.
     */
    private void takeTotals(SystemState system, RoundTotals round, int announced) {
        RoundTotals before = system.getTotals();
        if (!round.getWhole() || round.getSpaces() > announced) {
            return;
        }
        if (round.getSpaces() == announced && round.getHasDbc() && round.getAmpCapacityBytes() > 0) {
            system.setTotals(round);
        } else if (round.getSpaces() < announced && before != null && before.getAmps() == round.getAmps()) {
            system.setTotals(RoundTotals.newBuilder(round)
                    .setWhole(false)
                    .setAmpCapacityBytes(Math.max(before.getAmpCapacityBytes(), round.getAmpCapacityBytes()))
                    .build());
        } else {
            return;
        }
        judgeTotals(system);
        if (before != null && before.getSampledAt().isAfter(round.getSampledAt())) {
            // Readers take no wording that is dated before the alert's last change.
            firing(system).forEach(out::reworded);
        }
    }

    private void judgeGaps(SystemState input, Instant now) {
        inputLost(input, now)
                .ifPresent(rule -> policy.alerts().report(rule, input.getStanding(), out::alert, out::current));
    }

    private Optional<Rule> inputLost(SystemState input, Instant now) {
        return Optional.ofNullable(input.getGaps())
                .filter(gaps -> !policy.of(input.getSystem()).ignore())
                .map(gaps -> new InputLostRule(Subject.of(input.getSystem(), now), gaps));
    }

    private void judgeTotals(SystemState system) {
        systemSpace(system)
                .flatMap(rule -> policy.alerts().apply(rule, system.getStanding()))
                .map(states::marked)
                .ifPresent(out::alert);
        firing(system).forEach(out::current);
    }

    private Optional<Rule> systemSpace(SystemState system) {
        return Optional.ofNullable(system.getTotals())
                .map(totals -> new SystemSpaceRule(
                        system.getSystem(), totals, policy.of(system.getSystem()), ReleaseFeatures.of(system)));
    }
}
