package io.ampwatch.rules.tables.advice;

import static java.util.Objects.requireNonNull;

import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.TableOutput;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.rules.remedies.TableStatements;
import io.ampwatch.rules.space.Skew;
import io.ampwatch.rules.tables.analysis.AmpSampling;
import io.ampwatch.rules.tables.analysis.StatisticsFreshness;
import io.ampwatch.rules.tables.analysis.TableSizes;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.MapMove;
import io.ampwatch.schemas.avro.Point;
import io.ampwatch.schemas.avro.SampleLife;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.Standing;
import io.ampwatch.schemas.avro.Statistic;
import io.ampwatch.schemas.avro.TableSize;
import io.ampwatch.schemas.avro.TableState;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.names.RuleType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a table's state comes to: its figures and its alerts. */
public record TableRules(Policy policy, TableOutput out) {

    /** The change that is assumed of aged statistics. */
    private static final double AGED_CHANGE = 0.1;

    /** The weight of a table that nobody has used. */
    private static final double UNUSED = 0.1;

    static List<Finding> findings(List<String> reasons, Thresholds thresholds) {
        return thresholds.ignore()
                ? List.of()
                : reasons.stream()
                        .map(reason -> Finding.event(reason, Severity.INFO))
                        .toList();
    }

    /** Applies every rule that needs nothing but the table. The clock is the latest time known of its system. */
    public void judge(TableState state, Instant clock) {
        advance(state, clock);
        TableStatus status = state.getStatus();
        Thresholds thresholds = policy.of(status);
        StatisticsFreshness freshness = new StatisticsFreshness(state, thresholds);
        AmpSampling sampling = new AmpSampling(state, thresholds, freshness);
        status.setUsedBytes(TableSizes.usedBytes(state).orElse(null));
        Optional.ofNullable(state.getSize()).ifPresent(size -> describe(size, status));
        status.setIgnored(thresholds.ignore());
        status.setStatistics(freshness.state());
        status.setCollectedAt(freshness.oldest().map(Statistic::getCollectedAt).orElse(null));
        status.setChangedRatio(
                freshness.worst().map(worst -> worst.change().share()).orElse(null));
        status.setStaging(freshness.isStaging());
        status.setSampledOnSkew(freshness.sampled().isPresent() && isSkewed(state, thresholds, sampling));
        status.setLeansOnSamples(sampling.leans() && !thresholds.ignore());
        status.setSample(sampling.state());
        status.setCollectWorth(thresholds.ignore() ? 0 : collectWorth(state, freshness));
        status.setCollectSql(status.getCollectWorth() == 0 ? null : new TableStatements(state).collect());
        if (thresholds.ignore()) {
            policy.alerts()
                    .end(Subject.of(status), state.getStanding(), Ending.IGNORED)
                    .forEach(out::alert);
        }
        rules(state, thresholds, freshness, sampling).forEach(rule -> apply(rule, state.getStanding(), false));
        rank(state);
    }

    /** Applies {@code table-map}, which needs the table's neighbours. Another move rewords an alert that fires on. */
    public void judgeMap(TableState state, TableSize size, @Nullable MapMove move) {
        boolean moved = !Objects.equals(move, state.getMove());
        state.setMove(move);
        apply(new TableMapRule(state, size, policy.of(state.getStatus())), state.getStanding(), moved);
        rank(state);
    }

    public List<Alert> firing(TableState state) {
        Thresholds thresholds = policy.of(state.getStatus());
        StatisticsFreshness freshness = new StatisticsFreshness(state, thresholds);
        return Stream.concat(
                        rules(state, thresholds, freshness, new AmpSampling(state, thresholds, freshness)),
                        Stream.ofNullable(state.getSize()).map(size -> new TableMapRule(state, size, thresholds)))
                .flatMap(rule -> policy.alerts().firing(rule, state.getStanding()).stream())
                .toList();
    }

    private Stream<Rule> rules(
            TableState state, Thresholds thresholds, StatisticsFreshness freshness, AmpSampling sampling) {
        return Stream.concat(
                Stream.ofNullable(state.getSize()).map(size -> new TableSkewRule(state, size, thresholds, freshness)),
                Stream.of(
                        new StaleStatisticsRule(state, thresholds, freshness),
                        new AmpSampleRule(
                                state,
                                thresholds,
                                sampling,
                                policy.samplesAllAmps(state.getStatus().getSystem()))));
    }

    /**
     * Reports what the rule now says. Every table alert is info, so one that fired and still does has only other words.
     * It counts as reworded if its reasons or its advice have changed, and as current if at most its figures have.
     */
    public void apply(Rule rule, Standing standing, boolean otherAdvice) {
        boolean fired = standing.getAlerts().containsKey(rule.type().label());
        Alert changed = policy.alerts().apply(rule, standing).orElse(null);
        if (changed == null) {
            policy.alerts().firing(rule, standing).ifPresent(otherAdvice ? out::reworded : out::current);
        } else if (fired && changed.getState() == AlertState.FIRING) {
            out.reworded(changed);
        } else {
            out.alert(changed);
        }
    }

    private static void advance(TableState state, Instant clock) {
        List<Instant> known =
                new ArrayList<>(List.of(state.getSeenAt(), state.getStatus().getSampledAt()));
        Optional.ofNullable(state.getStatisticsAt()).ifPresent(known::add);
        SampleLife life = state.getSample();
        if (life != null && !AmpSampling.expiry(life).isAfter(clock)) {
            life.setExpired(true);
            known.add(AmpSampling.expiry(life));
        }
        state.getStatus().setSampledAt(Collections.max(known));
    }

    private static void describe(TableSize size, TableStatus status) {
        Skew skew = TableSkewRule.skew(size);
        status.setAmps(size.getAmps());
        status.setMapName(size.getMapName());

        status.setHottestAmp(size.getHottestAmp());
        status.setHottestAmpBytes(size.getHottestAmpBytes());
        status.setSkewFactor(skew.factor());
        status.setWastedBytes(skew.wastedBytes());
        status.setOneAmpSampleLow(AmpSampling.estimate(size, size.getSmallestAmpBytes()));
        status.setOneAmpSampleHigh(AmpSampling.estimate(size, size.getHottestAmpBytes()));
    }

    private static boolean isSkewed(TableState state, Thresholds thresholds, AmpSampling sampling) {
        TableSize size = state.getSize();
        return sampling.isSkewed()
                || (size != null
                        && TableSkewRule.skew(size).findings(thresholds, 1).stream()
                                .anyMatch(finding -> finding.level() == Finding.Level.MET));
    }

    private static long collectWorth(TableState state, StatisticsFreshness freshness) {
        double change = freshness.reasons().stream()
                .mapToDouble(reason -> switch (reason) {
                    case "changed" ->
                        Math.min(1, freshness.worst().orElseThrow().change().share());
                    case "aged" -> AGED_CHANGE;
                    default -> 1;
                })
                .max()
                .orElse(0);
        Point accesses = state.getAccesses();
        double use = accesses == null ? 1 : Math.max(UNUSED, Math.log10(1.0 + accesses.getValue()));
        return (long) Math.ceil(TableSizes.estimatedBytes(state) * change * use);
    }

    private static void rank(TableState state) {
        TableStatus status = state.getStatus();
        status.setFiring(
                state.getStanding().getAlerts().keySet().stream().sorted().toList());
        status.setImpact(status.getFiring().stream()
                .mapToLong(rule -> switch (RuleType.of(rule)) {
                    case TABLE_SKEW -> requireNonNull(status.getWastedBytes());
                    case STALE_STATISTICS -> status.getCollectWorth();
                    default -> TableSizes.estimatedBytes(state);
                })
                .max()
                .orElse(0));
    }
}
