package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.SpaceKind;
import org.junit.jupiter.api.Test;

class RemedyTest {
    private final Timeline space = new Timeline(2000 * MB, 2, 0, 0);

    private String remedy(long first, long second) {
        space.at(0, first * MB, second * MB);
        return space.of("space-limit").get(0).getRemedy();
    }

    @Test
    void skewIsMendedWithSkewAndNamesStayText() {
        space.settings.setDatabase("O'Neil \"x\"; --%s");

        assertThat(remedy(10, 1000)).isEqualTo("""
                -- Find the largest tables on AMP 1. A skewed one needs a more selective primary index.
                LOCKING ROW FOR ACCESS
                SELECT TOP 10 TableName, CurrentPerm FROM DBC.TableSizeV
                WHERE DatabaseName = 'O''Neil "x"; --%s' (NOT CASESPECIFIC) AND Vproc = 1 ORDER BY CurrentPerm DESC;
                -- Let the hottest AMP borrow unused room. If this is a user, write MODIFY USER.
                MODIFY DATABASE "O'Neil ""x""; --%s" AS PERM = 2000000000 SKEW = 25 PERCENT;
                -- Undo: MODIFY DATABASE "O'Neil ""x""; --%s" AS PERM = 2000000000 SKEW = 0 PERCENT;
                """);
    }

    @Test
    void fullnessIsMendedWithAHigherLimit() {
        space.settings.setKind(SpaceKind.TEMP);

        assertThat(remedy(950, 950)).contains("\nMODIFY USER \"Sales\" AS TEMPORARY = 2400000000 SKEW = 0 PERCENT;\n");
    }

    @Test
    void aProfileTakesNoSkew() {
        space.settings.setKind(SpaceKind.SPOOL);
        space.settings.setProfileLimitBytes(1000 * MB);

        assertThat(remedy(500, 0))
                .contains("MonitorSession", "\nMODIFY PROFILE <profile> AS SPOOL = 1300000000;\n")
                .doesNotContain("SKEW");
    }
}
