package io.ampwatch.rules;

import static io.ampwatch.rules.Timeline.MB;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.SpaceKind;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpaceSkewRuleTest {
    private final Timeline space = new Timeline(0, 4, 0, 0);

    @ParameterizedTest(name = "one AMP at {0}, three at {1}: {2}")
    @CsvSource(delimiter = '|', textBlock = """
            0             | 0             |
            42666666      | 0             |
            42666667      | 0             | high-skew
            300000000     | 100000001     |
            300000000     | 100000000     | high-skew
            100000000000  | 66666666667   |
            100000000000  | 66666666666   | wasted-space
            1500000000000 | 1300000000001 |
            1500000000000 | 1300000000000 | wasted-space
            100000000000  | 0             | high-skew,wasted-space
            """)
    void skewCountsOnlyWhereItIsLargeEnoughToMatter(long hottest, long others, String reasons) {
        space.at(0, hottest, others, others, others);

        assertThat(space.story("space-skew"))
                .isEqualTo(reasons == null ? List.of() : List.of("0 firing info skew " + reasons));
    }

    @Test
    void spoolMustBeSkewedForThreeSamplesRunning() {
        space.settings.setKind(SpaceKind.SPOOL);
        long[] hottest = {900, 900, 0, 900, 900, 900};
        for (int minute = 0; minute < hottest.length; minute++) {
            space.at(minute, hottest[minute] * MB, 0, 0, 0);
        }

        assertThat(space.story("space-skew")).containsExactly("5 firing info skew high-skew");
    }

    @Test
    void itClearsAfterFifteenMinutesFivePointsUnder() {
        space.at(0, 1000 * MB, 0, 0, 0);
        space.at(1, 1000 * MB, 399 * MB, 400 * MB, 400 * MB);
        space.at(30, 1000 * MB, 400 * MB, 400 * MB, 400 * MB);
        space.at(45, 1000 * MB, 400 * MB, 400 * MB, 400 * MB);

        assertThat(space.story("space-skew"))
                .containsExactly("0 firing info skew high-skew", "45 resolved info skew high-skew");
    }

    @Test
    void anIncompleteSampleProvesNeitherSkewNorItsEnd() {
        space.at(0, 1000 * MB, 0, 0);
        space.at(1, 1000 * MB, 0, 0, 0);
        space.at(2, 0, 0, 0);
        space.at(60, 0, 0, 0);

        assertThat(space.story("space-skew")).containsExactly("1 firing info skew high-skew");
    }
}
