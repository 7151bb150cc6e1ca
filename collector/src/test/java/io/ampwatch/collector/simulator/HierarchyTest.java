package io.ampwatch.collector.simulator;

import static io.ampwatch.schemas.avro.HolderKind.DATABASE;
import static io.ampwatch.schemas.avro.HolderKind.USER;
import static io.ampwatch.schemas.avro.SpaceKind.PERM;
import static io.ampwatch.schemas.avro.SpaceKind.SPOOL;
import static io.ampwatch.schemas.avro.SpaceKind.TEMP;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.ampwatch.collector.simulator.Hierarchy.Setting;
import io.ampwatch.collector.simulator.StatementRefused.Reason;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.Release;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceSample;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HierarchyTest {
    private static final Instant NOW = Instant.parse("2026-03-02T18:30:00Z");

    private final Hierarchy system = new Hierarchy("simulated", 2, 0, 10_000);
    private final Database prod = system.create(DATABASE, "PROD", system.dbc(), 1000);
    private final Database sales = system.create(DATABASE, "SALES", prod, 400);
    private final Database etl = system.create(USER, "ETL", prod, 0);

    @Test
    void permMovesOnlyBetweenADatabaseAndItsImmediateOwner() {
        Map<String, Setting> before = system.limits();

        system.execute("MODIFY DATABASE \"sales\" AS PERM = 700 SKEW = 20 PERCENT;");

        assertThat(system.limits())
                .containsEntry("DATABASE SALES PERM", new Setting(700, 20))
                .containsEntry("DATABASE PROD PERM", new Setting(700, 0))
                .containsEntry("USER DBC PERM", new Setting(10_000, 0));
        system.execute("MODIFY DATABASE \"SALES\" AS PERM = 400 SKEW = 0 PERCENT;");
        assertThat(system.limits()).isEqualTo(before);
    }

    @Test
    void anOwnerGivesOnlyWhatItsFullestAmpCanSpare() {
        prod.space(PERM).hold(450, 0);

        assertRefused("MODIFY DATABASE \"SALES\" AS PERM = 501;", Reason.OWNER_LACKS_PERM);
        system.execute("MODIFY DATABASE \"SALES\" AS PERM = 500;");
        assertThat(prod.space(PERM).limitBytes()).isEqualTo(900);
    }

    @Test
    void dbcCanChangeItsSkewButHasNobodyToTakePermFrom() {
        assertRefused("MODIFY USER \"DBC\" AS PERM = 10002;", Reason.OWNER_LACKS_PERM);
        system.execute("MODIFY USER \"DBC\" AS PERM = 10000 SKEW = 5 PERCENT;");
        assertThat(system.limits()).containsEntry("USER DBC PERM", new Setting(10_000, 5));
    }

    @Test
    void neitherPermNorSkewCanBeLoweredBelowWhatAnAmpHolds() {
        sales.space(PERM).hold(150, 0);

        assertRefused("MODIFY DATABASE \"SALES\" AS PERM = 299 SKEW = 0 PERCENT;", Reason.BELOW_CURRENT_PERM);
        system.execute("MODIFY DATABASE \"SALES\" AS PERM = 200 SKEW = 50 PERCENT;");
        assertRefused("MODIFY DATABASE \"SALES\" AS PERM = 200 SKEW = 49 PERCENT;", Reason.BELOW_CURRENT_PERM);
    }

    @Test
    void anOmittedSkewFallsBackToTheDefault() {
        sales.space(PERM).modify(400, 50);

        system.execute("MODIFY DATABASE \"SALES\" AS PERM = 600;");

        assertThat(sales.space(PERM).skewPercent()).isZero();
    }

    @Test
    void spoolAndTempAreCappedByTheOwnerAndTakeNothingFromIt() {
        assertRefused("MODIFY USER \"ETL\" AS SPOOL = 10001;", Reason.ABOVE_OWNER);
        assertRefused("MODIFY USER \"ETL\" AS TEMPORARY = 10001;", Reason.ABOVE_OWNER);

        system.execute("MODIFY USER \"ETL\" AS TEMPORARY = 300;");

        assertThat(etl.space(TEMP).limitBytes()).isEqualTo(300);
        assertThat(prod.space(TEMP).limitBytes()).isEqualTo(10_000);
    }

    @Test
    void aProfileReplacesTheLimitOfEveryMember() {
        Database analyst = system.create(USER, "ANALYST", prod, 0);
        system.profile("BATCH", system.dbc()).limit(SPOOL, 100).add(etl).add(analyst);
        assertThat(etl.space(SPOOL).grow(51, 0)).isFalse();

        system.execute("MODIFY PROFILE \"BATCH\" AS SPOOL = 200;");

        assertThat(etl.space(SPOOL).grow(100, 0)).isTrue();
        assertThat(analyst.space(SPOOL).grow(100, 0)).isTrue();
        assertThat(analyst.space(SPOOL).grow(1, 1)).isFalse();
        assertThat(analyst.space(SPOOL).bytesByAmp()).containsExactly(100, 0);
        assertRefused("MODIFY PROFILE \"BATCH\" AS SPOOL = 10001;", Reason.ABOVE_OWNER);
    }

    @Test
    void aStatementMustNameSomethingOfItsKind() {
        assertRefused("MODIFY USER \"SALES\" AS PERM = 500;", Reason.WRONG_KIND);
        assertRefused("MODIFY DATABASE \"ETL\" AS PERM = 500;", Reason.WRONG_KIND);
        assertRefused("MODIFY PROFILE \"ETL\" AS SPOOL = 500;", Reason.NO_SUCH_NAME);
    }

    @Test
    void skewIsASyntaxErrorOnAnOldRelease() {
        system.release(16, 0);

        assertRefused("MODIFY DATABASE \"SALES\" AS PERM = 500 SKEW = 0 PERCENT;", Reason.SYNTAX);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MODIFY DATABASE \"SALES\" AS PERM = 500",
                "MODIFY DATABASE \"SALES\" AS PERM = -1;",
                "MODIFY DATABASE \"SALES\" AS PERM = 500 SKEW = 10001 PERCENT;",
                "MODIFY USER \"ETL\" AS TEMP = 500;",
                "MODIFY PROFILE \"BATCH\" AS SPOOL = 500 SKEW = 0 PERCENT;",
                "MODIFY PROFILE \"BATCH\" AS PERM = 500;",
                "COLLECT STATISTICS ON \"SALES\".\"T\";"
            })
    void whatItDoesNotUnderstandIsASyntaxError(String statement) {
        assertRefused(statement, Reason.SYNTAX);
    }

    @Test
    void aScriptRunsInOrderAndItsCommentsDoNot() {
        Database odd = system.create(DATABASE, "A\"; --B", prod, 0);

        system.execute("""
                -- MODIFY DATABASE "SALES" AS PERM = 0;
                MODIFY DATABASE "PROD" AS PERM = 3000; /* first the owner */
                MODIFY DATABASE "A""; --B" AS PERM = 3000;
                """);

        assertThat(odd.space(PERM).limitBytes()).isEqualTo(3000);
        assertThat(sales.space(PERM).limitBytes()).isEqualTo(400);
    }

    @Test
    void roundsAndExportsTellOfOwnersAndProfiles() {
        system.profile("BATCH", system.dbc()).add(etl).limit(SPOOL, 100);
        prod.space(PERM).hold(450, 0);
        etl.space(SPOOL).hold(40, 10);
        etl.space(SPOOL).hold(5, 20);
        List<Object> polled = new ArrayList<>();
        List<Object> exported = new ArrayList<>();

        system.round(NOW, Duration.ofMinutes(1), event -> polled.add(event.getEvent()));
        system.export(NOW, event -> exported.add(event.getEvent()));

        Holder holder = new Holder(USER, "BATCH", "PROD", 100L);
        SpaceSample spool = new SpaceSample(
                "ETL", SPOOL, NOW, 2, 10_000L, 100L, 0, List.of(5L, 20L), List.of(40L, 20L), null, holder);
        assertThat(polled).contains(new Release(17, 20), spool, new RoundEnd(NOW, 12, false, 60, List.of()));
        assertThat(exported).hasSize(13).contains(spool, new RoundEnd(NOW, 12, false, 0, List.of(PERM, SPOOL, TEMP)));
    }

    private void assertRefused(String statement, Reason reason) {
        Map<String, Setting> before = system.limits();
        assertThatExceptionOfType(StatementRefused.class)
                .isThrownBy(() -> system.execute(statement))
                .extracting(StatementRefused::reason)
                .isEqualTo(reason);
        assertThat(system.limits()).isEqualTo(before);
    }
}
