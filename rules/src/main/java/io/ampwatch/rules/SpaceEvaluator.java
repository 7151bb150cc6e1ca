package io.ampwatch.rules;

import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.episodes.SpaceWitness;
import io.ampwatch.rules.evaluation.Ahead;
import io.ampwatch.rules.evaluation.Evaluator;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.rules.feeds.FeedAlerts;
import io.ampwatch.rules.history.HistoryRecorder;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.space.AbortHistory;
import io.ampwatch.rules.space.SpacePictures;
import io.ampwatch.rules.space.SpaceRewind;
import io.ampwatch.rules.space.SpaceRules;
import io.ampwatch.rules.space.SpaceStatuses;
import io.ampwatch.rules.space.Spread;
import io.ampwatch.rules.systems.LapseWatch;
import io.ampwatch.rules.systems.RewordQueue;
import io.ampwatch.rules.systems.RoundCounter;
import io.ampwatch.rules.systems.SpaceRemoval;
import io.ampwatch.rules.systems.SpaceSweep;
import io.ampwatch.rules.systems.SystemEvaluator;
import io.ampwatch.rules.systems.SystemStates;
import io.ampwatch.schemas.avro.Aborts;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.ImportStart;
import io.ampwatch.schemas.avro.InputLost;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.Refused;
import io.ampwatch.schemas.avro.Release;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.SessionsSeen;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.SpaceTotals;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.avro.Tick;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.FeedNames;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadRecord;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Applies every rule to telemetry that satisfies the {@link Contract}. The service and {@code check} both decide
 * here. A {@link BadRecord} leaves the stores untouched.
 */
public final class SpaceEvaluator implements Evaluator<SpaceEvent> {

    private final Store<SpaceState> spaces;
    private final Store<SessionsSeen> sessions;
    private final SpaceEvidence evidence;
    private final Policy policy;
    private final SpaceOutput out;
    private final SpaceRules rules;
    private final SystemStates states;

    private final RoundCounter rounds;
    private final SystemEvaluator systems;
    private final RewordQueue rewording;
    private final HistoryRecorder history;

    public SpaceEvaluator(SpaceStores stores, Policy policy, SpaceOutput out) {
        spaces = stores.spaces();
        sessions = stores.sessions();

        this.policy = policy;
        this.out = out;
        rules = new SpaceRules(policy, stores);

        states = new SystemStates(stores.systems(), policy);
        SpaceRemoval removal = new SpaceRemoval(stores, states, policy, out);
        rounds = new RoundCounter(states, stores.rounds(), policy);
        systems = new SystemEvaluator(
                states, rounds, new SpaceSweep(spaces, rules, removal, states, out), removal, policy, out);
        rewording = new RewordQueue(spaces, rules, states, out);
        history = new HistoryRecorder(stores.sums(), out::history);
        evidence = new SpaceEvidence(stores, rules, states, out);
    }

    /** Samples are judged by their own time. Silence, imports and requests go by the time of arrival. */
    @Override
    public void take(SpaceEvent event, Instant arrival) {
        String name = event.getSystem();
        if (event.getEvent() instanceof SpaceSample sample) {
            judge(name, sample, arrival);
        } else if (event.getEvent() instanceof Refused refused) {
            systems.refuse(name, refused, arrival);
        } else if (event.getEvent() instanceof Culprits heaviest) {
            evidence.culprits(name, heaviest, arrival);
        } else if (event.getEvent() instanceof Sessions users) {
            systems.hear(
                    name,
                    FeedNames.SESSION,
                    new Pulse(users.getIntervalSeconds(), users.getSampledAt(), arrival, false));
            evidence.sessions(name, users, arrival);
        } else if (event.getEvent() instanceof Aborts aborts) {
            takeAborts(name, aborts, arrival);
        } else if (event.getEvent() instanceof SpaceTotals totals) {
            history.totals(name, totals);
        } else if (event.getEvent() instanceof Forget order) {
            systems.forget(name, order, arrival);
        } else if (event.getEvent() instanceof RoundEnd round) {
            states.update(name, system -> systems.endRound(system, round, arrival));
            rewording.drain(name);
            history.endRound(name, round);
        } else {
            states.update(name, system -> take(system, event.getEvent(), arrival));
        }
    }

    @Override
    public List<String> awaitingTick(Instant now, Instant since) {
        return systems.awaitingTick(now, since);
    }

    @Override
    public List<Alert> firing(Subject subject) {
        if (subject.database() == null) {
            return systems.firing(subject);
        }
        return Optional.ofNullable(spaces.get(subject.key())).map(this::firing).orElse(List.of());
    }

    @Override
    public boolean isBehind(Subject subject) {
        SpaceState space = spaces.get(subject.key());
        return space != null && space.getStatus().getSampledAt().isBefore(subject.at());
    }

    /** The alerts that fire for a space, worded with its latest figures. */
    public List<Alert> firing(SpaceState space) {
        return rules.firing(space).stream().map(states::marked).toList();
    }

    /** The same for {@code system-space}. */
    public List<Alert> firing(SystemState system) {
        return systems.firing(system);
    }

    private void take(SystemState system, Object event, Instant arrival) {
        if (event instanceof Release release) {
            system.setRelease(release);
        } else if (event instanceof ImportStart) {
            system.setIgnoredSamples(0);
        } else if (event instanceof ImportEnd end) {
            systems.endImport(system, end, arrival);
        } else if (event instanceof InputLost gap) {
            systems.lose(system, gap, arrival);
        } else if (event instanceof Tick tick) {
            systems.tick(system, arrival, FeedAlerts.running(tick));
        }
    }

    private void takeAborts(String system, Aborts log, Instant arrival) {
        if (!AbortHistory.isOfFile(log)) {
            systems.hear(
                    system, FeedNames.ERROR, new Pulse(log.getIntervalSeconds(), log.getSampledAt(), arrival, false));
        }
        evidence.aborts(system, log, arrival);
    }

    private void judge(String system, SpaceSample sample, Instant arrival) {
        String key = Names.spaceKey(system, sample.getDatabase(), sample.getKind());
        SpaceStatus status = SpaceStatuses.of(
                system,
                sample,
                Spread.of(sample, sample.getUsedBytes()),
                sample.getSkewPercent(),
                policy.softLimitPercent(system));
        SpaceState state = spaces.get(key);
        boolean putsRight = state != null && putsRight(status, state, arrival);
        if ((state != null && !putsRight && !supersedes(status, state.getStatus()))
                || rounds.outdates(system, sample, arrival)) {
            out.counted(false);
            rounds.ignore(system, sample);
            history.late(sample, status);
            if (state != null) {
                rules.learnLate(status);
            }
            return;
        }
        if (state == null) {
            rounds.admit(system, sample);
        } else {
            AbortHistory.putRight(state.getStatus(), sample.getSampledAt(), arrival);
            if (putsRight) {
                SpaceRewind.to(sample.getSampledAt(), state, rules.stores());
            }
        }
        SpaceState judged = apply(key, state, sample, status, arrival);
        if (putsRight) {
            // Readers take no wording that is dated before the alert's last change.
            firing(judged).forEach(out::reworded);
        }
    }

    private SpaceState apply(
            String key, @Nullable SpaceState state, SpaceSample sample, SpaceStatus status, Instant arrival) {
        String system = status.getSystem();
        Instant previousAt = state == null ? null : state.getStatus().getSampledAt();
        if (isNewsOfRoom(status, state)) {
            long free = Math.max(0, status.getAmpLimitBytes() - status.getHottestAmpBytes());
            out.room(system, new DatabaseRoom(status.getDatabase(), status.getHottestAmp(), free));
        }
        if (state != null) {
            SpaceWitness.change(state, sample, status).ifPresent(out::history);
            LapseWatch.noteGap(state, status.getSampledAt());
        }
        state = state == null ? SpaceRules.blank(status) : state;
        state.setOwnLimitBytes(status.getProfileLimit() ? sample.getLimitBytes() : null);
        List<Alert> alerts = rules.apply(state, sample, status);
        if (SpacePictures.renew(state, !alerts.isEmpty())) {
            SpaceState drawn = state;
            out.picture(status, () -> SpacePictures.of(drawn, sample, sessions.get(key)));
        }
        history.judged(state, sample, status);
        spaces.put(key, state);
        rounds.count(system, sample, state, previousAt, arrival);
        out.counted(true);
        out.status(status);
        alerts.forEach(alert -> out.alert(states.marked(alert)));
        if (!state.getStanding().getAlerts().isEmpty()) {
            firing(state).forEach(out::current);
            rewording.offer(state);
        }
        return state;
    }

    /** Whether the space's latest sample was dated ahead, and this earlier one is true. */
    private boolean putsRight(SpaceStatus sample, SpaceState state, Instant arrival) {
        return Ahead.yields(state.getStatus().getSampledAt(), sample.getSampledAt(), arrival)
                && !rounds.isRedelivered(sample, state);
    }

    /** Once an hour, and when the limit changes. */
    private static boolean isNewsOfRoom(SpaceStatus status, @Nullable SpaceState state) {
        if (status.getKind() != SpaceKind.PERM || status.getMissingAmps() > 0) {
            return false;
        }
        return state == null
                || state.getStatus().getMissingAmps() > 0
                || state.getStatus().getAmpLimitBytes() != status.getAmpLimitBytes()
                || state.getStatus()
                        .getSampledAt()
                        .isBefore(status.getSampledAt().truncatedTo(ChronoUnit.HOURS));
    }

    private static boolean supersedes(SpaceStatus sample, SpaceStatus latest) {
        int order = sample.getSampledAt().compareTo(latest.getSampledAt());
        return order > 0 || (order == 0 && sample.getMissingAmps() < latest.getMissingAmps());
    }
}
