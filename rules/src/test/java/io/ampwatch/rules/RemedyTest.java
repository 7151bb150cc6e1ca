package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RemedyTest {
    private final Timeline space = new Timeline(2000 * MB, 2, 0, 0);

    /** Does to the space what the alert's MODIFY statements say. */
    static void apply(Alert alert, Timeline space) {
        Matcher change =
                Pattern.compile("\nMODIFY .* = (\\d+) SKEW = (\\d+) PERCENT;").matcher(alert.getRemedy());
        assertThat(change.find()).as(alert.getRemedy()).isTrue();
        do {
            space.settings.setLimitBytes(Long.parseLong(change.group(1)));
            space.settings.setSkewPercent(Integer.parseInt(change.group(2)));
        } while (change.find());
    }

    private String remedy(long first, long second) {
        space.at(0, first * MB, second * MB);
        return space.of("space-limit").get(0).getRemedy();
    }

    @Test
    void skewIsMendedWithSkewAndNamesStayText() {
        space.settings.setDatabase("O'Neil \"x\"; --%s");

        assertThat(remedy(10, 1000)).isEqualTo("""
                -- Find the largest tables on AMP 1.
                LOCKING ROW FOR ACCESS
                SELECT TOP 10 TableName, CurrentPerm FROM DBC.TableSizeV
                WHERE DatabaseName = 'O''Neil "x"; --%s' (NOT CASESPECIFIC) AND Vproc = 1 ORDER BY CurrentPerm DESC;
                -- For such a table, find the primary index values that pile up there:
                -- SELECT TOP 10 <index columns>, COUNT(*) AS n FROM "O'Neil ""x""; --%s".<table> \
                GROUP BY <index columns> ORDER BY n DESC;
                -- "O'Neil ""x""; --%s" perm had a limit of 2 GB at 2026-03-02 00:00 UTC. \
                What follows assumes that it still has.
                -- Let the hottest AMP borrow unused room.
                -- "O'Neil ""x""; --%s" is assumed to be a database. For a user, write MODIFY USER.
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
    void whatIsKnownOfTheHolderReplacesTheAssumptions() {
        space.settings.setHolder(new Holder(HolderKind.USER, null, "Root", 500 * MB));

        assertThat(remedy(950, 950))
                .contains("\nMODIFY USER \"Sales\" AS PERM = 2400000000", "The owner \"Root\" can spare 500 MB.")
                .doesNotContain("is assumed");
    }

    @Test
    void aKnownProfileIsNamed() {
        space.settings.setKind(SpaceKind.TEMP);
        space.settings.setProfileLimitBytes(1000 * MB);
        space.settings.setHolder(new Holder(null, "Night \"batch\"", null, null));

        assertThat(remedy(500, 500)).contains("\nMODIFY PROFILE \"Night \"\"batch\"\"\" AS TEMPORARY = 1300000000;\n");
    }

    @Test
    void aProfileTakesNoSkew() {
        space.settings.setKind(SpaceKind.SPOOL);
        space.settings.setProfileLimitBytes(1000 * MB);

        assertThat(remedy(500, 0))
                .contains("MonitorSession", "DBC.Dbase: MODIFY PROFILE <profile> AS SPOOL = 1300000000;\n")
                .doesNotContain("SKEW");
    }
}
