package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.text.Units;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpaceLimitRuleTest {
    @Test
    void skewAndTheSoftLimitAddUp() {
        Timeline space = new Timeline(4000 * MB, 4, 30, 20);
        space.settings.setVprocs(List.of(40, 41, 42, 43));
        space.at(0, 100 * MB, 750 * MB, 750 * MB, 200 * MB);

        assertThat(space.status.getAmpQuotaBytes()).isEqualTo(1000 * MB);
        assertThat(space.status.getAmpLimitBytes()).isEqualTo(1500 * MB);
        assertThat(space.status.getGlobalLimitBytes()).isEqualTo(4800 * MB);
        assertThat(space.status.getHottestAmp()).isEqualTo(41);
        assertThat(space.status.getFill()).isEqualTo(0.5);
        assertThat(space.status.getSkewFactor()).isEqualTo(40.0);
        assertThat(space.status.getWastedBytes()).isEqualTo(1200 * MB);
    }

    @ParameterizedTest(name = "SKEW {0}, soft limit {1}, AMPs holding {2}: {3}")
    @CsvSource(delimiter = '|', textBlock = """
            0     | 0  | 899 899 899    |
            0     | 0  | 900 0 0        | warning skew amp-near-limit
            0     | 0  | 999 0 0        | warning skew amp-near-limit
            0     | 0  | 1000 0 0       | critical skew amp-hard-limit,amp-near-limit
            0     | 0  | 900 900 900    | warning full amp-near-limit,global-near-limit
            0     | 0  | 1200 1200 1200 | critical full amp-hard-limit,global-hard-limit,amp-near-limit,global-near-limit
            50    | 0  | 1349 500 500   |
            50    | 0  | 1000 1000 1000 | critical full global-hard-limit,global-near-limit
            0     | 20 | 1000 0 0       |
            0     | 20 | 1001 0 0       | warning skew amp-soft-limit
            50    | 20 | 1000 1000 1000 |
            50    | 20 | 1001 1000 1000 | warning full global-soft-limit
            50    | 20 | 1700 0 0       | critical skew amp-hard-limit,amp-soft-limit,amp-near-limit
            900   | 0  | 2699 0 0       |
            900   | 0  | 3000 0 0       | critical full amp-hard-limit,global-hard-limit,amp-near-limit,global-near-limit
            10000 | 20 | 3000 0 0       |
            """)
    void aSpaceOf3000BytesOnThreeAmps(int skew, int softLimit, String used, String expected) {
        Timeline space = new Timeline(3000, 3, skew, softLimit);
        space.at(0, Arrays.stream(used.split(" ")).mapToLong(Long::parseLong).toArray());

        assertThat(space.story("space-limit"))
                .isEqualTo(expected == null ? List.of() : List.of("0 firing " + expected));
    }

    @Test
    void aLimitOfZeroWithNoDataRaisesNothing() {
        Timeline views = new Timeline(0, 2, 0, 10);
        views.at(0, 0, 0);

        assertThat(views.alerts).isEmpty();
        assertThat(views.status.getFill()).isNull();
    }

    @Test
    void aProfilesLimitReplacesTheUsersOwnEitherWay() {
        Timeline user = new Timeline(2000, 2, 0, 0);
        user.settings.setKind(SpaceKind.SPOOL);
        user.settings.setProfileLimitBytes(8000);
        user.at(0, 1500, 0);
        user.settings.setProfileLimitBytes(1000);
        user.at(1, 500, 0);

        assertThat(user.story("space-limit")).containsExactly("1 firing critical skew amp-hard-limit,amp-near-limit");
    }

    @Test
    void theSummarySaysWhoWhichAmpHowFullAndWhy() {
        Timeline space = new Timeline(1000 * MB, 2, 0, 0);
        space.at(0, 100 * MB, 500 * MB);

        assertThat(space.of("space-limit").get(0).getSummary())
                .isEqualTo("Sales perm on prod: out of room, so writes fail. AMP 1 is at 100% (500 MB of 500 MB), "
                        + "the total at 60% (600 MB of 1 GB). Cause: skew.");
    }

    @ParameterizedTest
    @CsvSource({"0,0 B", "999,999 B", "1000,1 KB", "999600,1 MB", "68247552,68.2 MB", "8100000000000000000,8.1 EB"})
    void bytesReadInThreeDigits(long bytes, String text) {
        assertThat(Units.bytes(bytes)).isEqualTo(text);
    }
}
