package io.ampwatch.cli.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.ampwatch.collector.simulator.Database;
import io.ampwatch.collector.simulator.Hierarchy;
import io.ampwatch.collector.simulator.Hierarchy.Setting;
import io.ampwatch.collector.simulator.Space;
import io.ampwatch.rules.remedies.Plan;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Assume;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** Runs remedies and plans as they are printed, on a model of Teradata that shares no arithmetic with the rules. */
class ClosedLoopTest {
    private static final String UNDO = "-- Undo: ";

    @Property(seed = "1", tries = 150, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void theRemedyOnShowIsAcceptedClearsItsAlertAndCanBeUndone(@ForAll long seed) {
        WatchedSite site = new WatchedSite(seed);
        List<Alert> alerts = site.limitAlerts();
        Assume.that(!alerts.isEmpty());
        Alert alert = alerts.get(Math.floorMod(seed, alerts.size()));

        run(alert.getRemedy(), List.of(alert), site);
    }

    @Property(seed = "2", tries = 150, shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    @StatisticsReport(onFailureOnly = true)
    void thePlanIsAcceptedClearsAllThatItClaimsAndCanBeUndone(@ForAll long seed) {
        WatchedSite site = new WatchedSite(seed);
        Assume.that(!site.limitAlerts().isEmpty());
        Plan plan = site.plan();

        assertThat(plan.mendsAll()).isEqualTo(!plan.sql().contains("-- Not mended"));
        assertThat(plan.sql().lines().filter(line -> line.startsWith("MODIFY PROFILE")))
                .hasSizeLessThan(2);
        run(plan.sql(), site.limitAlerts(), site);
    }

    private static void run(String sql, List<Alert> alerts, WatchedSite site) {
        Hierarchy teradata = site.teradata;
        Map<String, Setting> before = teradata.limits();
        List<String> firedBefore = names(site.firing());
        List<Alert> claimed = alerts.stream()
                .filter(alert -> !sql.contains(
                        "-- Not mended: " + Sql.name(alert.getDatabase()) + " " + Names.label(alert.getKind())))
                .toList();

        execute(sql, sql.lines().filter(line -> line.startsWith("MODIFY")), teradata);
        site.sampleAfter(Duration.ofMinutes(1));

        List<String> raised = new ArrayList<>(names(site.firing()));
        raised.removeAll(firedBefore);
        if (!raised.isEmpty()) {
            assertThat(raised).as(sql).isSubsetOf(firingWithoutChange(site.seed));
        }
        if (sql.contains("no change is needed")) {
            site.sampleAfter(Duration.ofMinutes(16));
            site.sampleAfter(Duration.ofMinutes(16));
        }
        assertThat(names(site.firing())).as(sql).noneMatch(names(claimed)::contains);
        List<Database> donors = teradata.databases().stream()
                .filter(database -> database.space(SpaceKind.PERM).limitBytes() < perm(database, before))
                .toList();
        donors.forEach(donor -> assertFarFromItsAlert(donor, sql));

        undo(sql, teradata);
        assertThat(teradata.limits()).as(sql).isEqualTo(before);
        count(claimed.equals(alerts), donors.stream().anyMatch(donor -> !ownsAny(donor, alerts, teradata)));
    }

    /** One more sample can raise an alert by itself, such as one that takes three running. */
    private static List<String> firingWithoutChange(long seed) {
        WatchedSite twin = new WatchedSite(seed);
        twin.sampleAfter(Duration.ofMinutes(1));
        return names(twin.firing());
    }

    private static void assertFarFromItsAlert(Database donor, String sql) {
        Space perm = donor.space(SpaceKind.PERM);
        LongSummaryStatistics amps = Arrays.stream(perm.bytesByAmp()).summaryStatistics();
        double allowed = perm.limitBytes() * (donor.name().equals("DBC") ? 0.601 : 0.801);
        assertThat((double) amps.getSum()).as(sql).isLessThanOrEqualTo(allowed);
        assertThat((double) amps.getMax() * amps.getCount())
                .as(sql)
                .isLessThanOrEqualTo(allowed * (100 + perm.skewPercent()) / 100);
    }

    /** Teradata sets no limit below what a database holds, so one that had overshot must shrink first. */
    private static void undo(String sql, Hierarchy teradata) {
        for (Database database : teradata.databases()) {
            if (sql.contains(Sql.name(database.name()) + " holds more than its old limit")) {
                Space perm = database.space(SpaceKind.PERM);
                perm.hold(new long[perm.bytesByAmp().length]);
            }
        }
        execute(
                sql,
                sql.lines().filter(line -> line.startsWith(UNDO)).map(line -> line.substring(UNDO.length())),
                teradata);
    }

    private static void execute(String sql, Stream<String> statements, Hierarchy teradata) {
        assertThatCode(() -> statements.forEach(teradata::execute)).as(sql).doesNotThrowAnyException();
    }

    /** The loop would prove little if few sites had the room, or if few needed more than an owner's. */
    private static void count(boolean mended, boolean neededDonor) {
        Statistics.label("mended")
                .collect(mended)
                .coverage(tries -> tries.check(true).percentage(share -> share > 85));
        Statistics.label("needed a donor")
                .collect(neededDonor)
                .coverage(tries -> tries.check(true).percentage(share -> share > 25));
    }

    private static boolean ownsAny(Database owner, List<Alert> alerts, Hierarchy teradata) {
        return teradata.databases().stream()
                .filter(database -> database.owner().equals(owner))
                .anyMatch(database ->
                        alerts.stream().anyMatch(alert -> database.name().equals(alert.getDatabase())));
    }

    private static long perm(Database database, Map<String, Setting> limits) {
        return limits.get(database.kind() + " " + database.name() + " PERM").bytes();
    }

    private static List<String> names(List<Alert> alerts) {
        return alerts.stream()
                .map(alert -> alert.getRule() + " " + alert.getDatabase() + " " + alert.getKind())
                .toList();
    }
}
