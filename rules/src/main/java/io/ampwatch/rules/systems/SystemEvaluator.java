package io.ampwatch.rules.systems;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.feeds.CompleteRounds;
import io.ampwatch.rules.feeds.Instants;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.remedies.ReleaseFeatures;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.FeedNames;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.schemas.text.Quoted;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Handles the events about a whole system: ends of rounds and imports, and ticks. It also adds each sample to its round. */
public record SystemEvaluator(
        SystemStates states,
        Store<RoundTotals> rounds,
        SpaceSweep sweep,
        SpaceRemoval removal,
        Policy policy,
        SpaceOutput out) {
    private static final int MAX_SPACES = Contract.MAX_DATABASES * SpaceKind.values().length;

    /** Whether a complete round is newer than the sample. It then either had a newer sample of the space, or lacked the space. */
    public boolean outdates(String system, SpaceSample sample) {
        RoundTotals round = rounds.get(Names.fold(system));
        return round != null
                && sample.getSampledAt().isBefore(round.getSampledAt())
                && new CompleteRounds(states.get(system)).outdate(sample);
    }

    /** Refuses the space if the system has too many. */
    public void admit(String system, SpaceSample first) {
        states.update(system, state -> countNewSpace(state, first.getSampledAt()));
    }

    /** Adds a judged sample to its round, unless a later round has begun. The previous time is null for a new space. */
    public void count(String system, SpaceSample sample, SpaceState judged, @Nullable Instant previousAt) {

        String key = Names.fold(system);
        RoundTotals round = rounds.get(key);
        if (round == null || sample.getSampledAt().isAfter(round.getSampledAt())) {
            round = AmpTotals.begin(sample, round == null ? new HashMap<>() : new HashMap<>(round.getIdlePerm()));
        }
        if (sample.getSampledAt().equals(round.getSampledAt())) {
            AmpTotals.add(round, sample);
            round.setPreviousSampleAt(Instants.later(round.getPreviousSampleAt(), previousAt));
        }
        DonorList.update(round, judged, policy);
        rounds.put(key, round);
    }

    public void endRound(SystemState system, RoundEnd end, Instant arrival) {
        boolean repeatedAnnouncement =
                end.getPartial() && end.getSpaces() == 0 && system.getFeeds().containsKey(FeedNames.SPACE);
        boolean live = end.getIntervalSeconds() > 0
                && !repeatedAnnouncement
                && feeds(system)
                        .hear(FeedNames.SPACE, new Pulse(end.getIntervalSeconds(), end.getSampledAt(), arrival, false));
        RoundTotals round = rounds.get(Names.fold(system.getSystem()));
        if (round != null && accountsForAll(end, round)) {
            takeTotals(system, round);
            if (live || !end.getExportedKinds().isEmpty()) {
                sweepAfterCompleteRound(system, end);
            }
        }
    }

    public void endImport(SystemState system, ImportEnd end, Instant arrival) {
        feeds(system).endImport(end, rounds.get(Names.fold(system.getSystem())), arrival);
    }

    /**
     * Does one slice of the work that is due, and judges silence only when there is none. Work asks for a tick right
     * after a start, when a feed has not yet had the time to come back.
     */
    public void tick(SystemState system, Instant arrival) {
        if (!hasWork(system)) {
            feeds(system).judgeSilence(arrival);
        } else if (!system.getForgetting().isEmpty()) {
            removal.slice(system, arrival);
        } else {
            if (system.getSweepFrom() == null) {
                judgeAgain(system, arrival);
            }
            sweep.begin(system);
            sweep.slice(system);
        }
        askForTick(system);
    }

    public List<String> awaitingTick(Instant now, Instant since) {
        return states.all().stream()
                .filter(system ->
                        hasWork(system) || feeds(system).silence(now).wouldChange(system.getStanding(), since))
                .map(SystemState::getSystem)
                .toList();
    }

    public List<Alert> firing(SystemState system) {
        return systemSpace(system).flatMap(rule -> policy.alerts().firing(rule, system.getStanding())).stream()
                .map(states::marked)
                .toList();
    }

    /** For the feeds of sessions and of errors. */
    public void hear(String name, String feed, Pulse pulse) {
        states.update(name, system -> feeds(system).hear(feed, pulse));
    }

    private SystemFeeds feeds(SystemState system) {
        return new SystemFeeds(system, policy, out);
    }

    /** A round that lost samples on the way must not pass for one in which they were dropped. */
    private static boolean accountsForAll(RoundEnd end, RoundTotals round) {
        return !end.getPartial()
                && round.getSampledAt().equals(end.getSampledAt())
                && round.getSpaces() == end.getSpaces();
    }

    /** A changed configuration is left to the tick, which judges the system's own alerts again before it sweeps. */
    private void sweepAfterCompleteRound(SystemState system, RoundEnd end) {
        CompleteRounds complete = new CompleteRounds(system);
        if (complete.add(end) && complete.canShowGone() && system.getSpaces() > end.getSpaces() && !hasWork(system)) {
            sweep.begin(system);
            sweep.slice(system);
            askForTick(system);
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

    private void takeTotals(SystemState system, RoundTotals round) {
        if (round.getWhole() && round.getHasDbc() && round.getAmpCapacityBytes() > 0) {
            system.setTotals(round);
            judgeTotals(system);
        }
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

    private static void countNewSpace(SystemState system, Instant at) {
        if (system.getSpaces() >= MAX_SPACES) {
            throw new BadRecord("the system " + Quoted.of(system.getSystem()) + " has over " + MAX_SPACES
                    + " spaces, which is " + Contract.MAX_DATABASES + " databases");
        }
        system.setSpaces(system.getSpaces() + 1);
        system.setFirstSampledAt(requireNonNullElse(system.getFirstSampledAt(), at));
    }
}
