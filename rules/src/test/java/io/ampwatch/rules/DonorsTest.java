package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.remedies.Plan;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Where remedies and plans find room. Each database lies evenly on two AMPs, and sizes are in MB. */
class DonorsTest {
    private final Timeline system = new Timeline(0, 2, 0, 0);
    private int minute;

    @Test
    void permGoesUpToTheCommonOwnerAndDownAgainAndTheUndoGoesBack() {
        sample("DBC", "DBC", 1000, 550);
        sample("Marts", "DBC", 0, 0);
        sample("Small", "Marts", 500, 100);
        sample("Idle", "Marts", 2000, 100);
        sample("Prod", "DBC", 100, 70);
        sample("Sales", "Prod", 1000, 950);

        assertThat(remedy("Sales")).endsWith("""
                -- The owner "Prod" can spare only 12.5 MB.
                -- Take 200 MB from "Idle", which can spare 1.88 GB of its 2 GB.
                MODIFY DATABASE "Idle" AS PERM = 1800000000 SKEW = 0 PERCENT;
                MODIFY DATABASE "Marts" AS PERM = 0 SKEW = 0 PERCENT;
                MODIFY DATABASE "Prod" AS PERM = 300000000 SKEW = 0 PERCENT;
                MODIFY DATABASE "Sales" AS PERM = 1200000000 SKEW = 0 PERCENT;
                -- Undo: MODIFY DATABASE "Sales" AS PERM = 1000000000 SKEW = 0 PERCENT;
                -- Undo: MODIFY DATABASE "Prod" AS PERM = 100000000 SKEW = 0 PERCENT;
                -- Undo: MODIFY DATABASE "Marts" AS PERM = 200000000 SKEW = 0 PERCENT;
                -- Undo: MODIFY DATABASE "Idle" AS PERM = 2000000000 SKEW = 0 PERCENT;
                """);
    }

    @Test
    void dbcTakesRoomBackFromSeveralDonors() {
        sample("A", "DBC", 400, 80);
        sample("B", "DBC", 300, 80);
        sample("DBC", "DBC", 1000, 840);

        assertThat(statements(remedy("DBC"))).containsExactlyInAnyOrder(modify("A", 100), modify("B", 200));
    }

    @Test
    void aDonorKeepsItsRecentPeakAndItsGrowth() {
        sample("Staging", "DBC", 2000, 1500);
        sample("Growing", "DBC", 2000, 0);
        minute += 3 * 24 * 60;
        sample("Staging", "DBC", 2000, 0);
        sample("Growing", "DBC", 2000, 800);
        sample("Still", "DBC", 500, 200);
        salesIsFullUnderAFullDbc();

        assertThat(statements(remedy("Sales"))).containsExactly(modify("Still", 300), modify("Sales", 1200));
    }

    @Test
    void aDonorKeepsWhatItsPeakColumnsShow() {
        system.settings.setPeakBytes(List.of(750 * MB, 0L));
        sample("Staging", "DBC", 1900, 0);
        system.settings.setPeakBytes(null);
        salesIsFullUnderAFullDbc();

        assertThat(remedy("Sales")).contains("-- Not mended", "can spare only 25 MB");
        assertThat(statements(remedy("Sales"))).isEmpty();
    }

    @Test
    void aDonorIsHeldToItsOwnThreshold() {
        system.restart(0, Settings.of(Map.of("database", "Careful", "nearPercent", 50)));
        sample("Careful", "DBC", 1000, 400);
        salesIsFullUnderAFullDbc();

        assertThat(remedy("Sales")).contains("-- Not mended", "can spare nothing");
    }

    @Test
    void aSpoolReserveComesAfterATighterMargin() {
        sample("SPOOL_RESERVE", "DBC", 5000, 0);
        salesIsFullUnderAFullDbc();
        assertThat(remedy("Sales")).contains("last resort", modify("SPOOL_RESERVE", 4880));

        sample("Small", "DBC", 150, 0);
        assertThat(statements(remedy("Sales"))).containsExactly(modify("Small", 30), modify("Sales", 1120));
    }

    @Test
    void belowAnOwnerWithoutASampleOnlyItsOwnDatabasesGive() {
        sample("DBC", "DBC", 9000, 0);
        sample("Sales", "Unseen", 1000, 950);
        system.endRound(minute, 2, false, 60);
        assertThat(remedy("Sales")).contains("-- Not mended", "There is no sample of \"Unseen\"");

        sample("Sister", "Unseen", 500, 0);
        assertThat(statements(remedy("Sales"))).containsExactly(modify("Sister", 300), modify("Sales", 1200));
    }

    @Test
    void aDatabaseThatTheLatestRoundLackedGivesNothing() {
        sample("Dropped", "DBC", 5000, 0);
        minute++;
        salesIsFullUnderAFullDbc();
        assertThat(remedy("Sales")).contains("Dropped");

        system.endRound(minute, 2, false, 60);
        assertThat(remedy("Sales")).doesNotContain("Dropped");
    }

    @Test
    void theBestDonorIsFoundAmongMany() {
        for (int i = 0; i < 100; i++) {
            sample("D" + i, "DBC", i == 60 ? 900 : 300 + i, 0);
        }
        salesIsFullUnderAFullDbc();

        assertThat(statements(remedy("Sales"))).containsExactly(modify("D60", 700), modify("Sales", 1200));
    }

    @Test
    void theRoundsEndWordsARemedyWithTheDonorsThatCameAfterIt() {
        salesIsFullUnderAFullDbc();
        sample("Idle", "DBC", 1000, 0);
        assertThat(system.current.get("space-limit").getRemedy()).contains("-- Not mended");

        system.endRound(minute, 3, false, 60);
        assertThat(system.current.get("space-limit").getRemedy()).contains(modify("Idle", 800));
        assertThat(system.alerts).hasSize(1);
    }

    @Test
    void aChangedThresholdMovesTheRemedyWithoutASample() {
        sample("Idle", "DBC", 1000, 0);
        salesIsFullUnderAFullDbc();
        system.restart(0, Settings.of(Map.of("nearPercent", 60)));
        system.workOff(minute);

        assertThat(system.current.get("space-limit").getRemedy()).contains(modify("Sales", 1900));
    }

    @Test
    void anUnknownSkewIsLeftOut() {
        system.settings.setSkewPercent(Contract.UNKNOWN_SKEW);
        sample("Idle", "DBC", 1000, 0);
        system.settings.setSkewPercent(0);
        salesIsFullUnderAFullDbc();

        assertThat(remedy("Sales"))
                .contains("The SKEW of \"Idle\" is unknown", "\nMODIFY DATABASE \"Idle\" AS PERM = 800000000;\n");
    }

    @Test
    void aPlanPromisesNoByteTwiceAndServesTheCriticalAlertFirst() {
        sample("Idle", "DBC", 220, 0);
        salesIsFullUnderAFullDbc();
        sample("Stock", "DBC", 1000, 1000);
        Plan plan = Plan.of(system.spaces.all(), new Policy(name -> DbsControl.DEFAULTS, List.of(), ""), null);

        assertThat(plan.mendsAll()).isFalse();
        assertThat(plan.sql()).startsWith("-- Not mended: \"Sales\" perm.\n");
        assertThat(statements(plan.sql())).containsExactly(modify("Idle", 40), modify("Stock", 1180));
    }

    @Test
    void theOwnersSpoolIsRaisedFirstFromTheTop() {
        system.settings.setKind(SpaceKind.SPOOL);
        sample("DBC", "DBC", 9000, 0);
        sample("Users", "DBC", 1000, 0);
        sample("Team", "Users", 1000, 0);
        sample("Ann", "Team", 1000, 950);

        assertThat(remedy("Ann")).contains("The owner \"Team\" caps the spool of \"Ann\" at 1 GB");
        assertThat(statements(remedy("Ann")))
                .extracting(statement -> statement.split("\"", -1)[1])
                .containsExactly("Users", "Team", "Ann");
    }

    private void salesIsFullUnderAFullDbc() {
        sample("DBC", "DBC", 1000, 600);
        sample("Sales", "DBC", 1000, 950);
    }

    private void sample(String database, String owner, long limit, long used) {
        system.settings.setDatabase(database);
        system.settings.setHolder(new Holder(HolderKind.DATABASE, null, owner, null));
        system.settings.setLimitBytes(limit * MB);
        system.at(minute, used * MB / 2, used * MB / 2);
    }

    private String remedy(String database) {
        return system.spaces.all().stream()
                .filter(space -> space.getStatus().getDatabase().equals(database))
                .flatMap(space -> system.watch.firing(space).stream())
                .findFirst()
                .orElseThrow()
                .getRemedy();
    }

    private static List<String> statements(String sql) {
        return sql.lines().filter(line -> line.startsWith("MODIFY")).toList();
    }

    private static String modify(String database, long limit) {
        return "MODIFY DATABASE \"" + database + "\" AS PERM = " + limit * MB + " SKEW = 0 PERCENT;";
    }
}
