package io.ampwatch.collector.teradata;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class QueryTest {
    @ParameterizedTest
    @EnumSource(names = "GRANTS", mode = EnumSource.Mode.EXCLUDE)
    void whatReadsTheDictionaryTakesAnAccessLockAndIsInTheGrantScript(Query query) {
        String sql = query.statement(null, false, 1);
        Pattern.compile("(DBC|SYSLIB)\\.\\w+").matcher(sql).results().forEach(object -> {
            assertThat(Query.GRANTS.text(null)).contains(" ON " + object.group() + " TO ");
            assertThat(sql.startsWith("LOCKING ROW FOR ACCESS"))
                    .isEqualTo(object.group(1).equals("DBC"));
        });
        assertThat(sql)
                .doesNotContain("--")
                .matches("(?s)(LOCKING ROW FOR ACCESS\\sSELECT|SELECT|HELP|SET QUERY_BAND) [^;]*(;'[^;]*)?;");
        assertThat(query.statement("my \"views\"", true, 1)).doesNotContain("DBC.", "Skew");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:teradata://h              | jdbc:teradata://h/CHARSET=UTF8
            jdbc:teradata://h/             | jdbc:teradata://h/CHARSET=UTF8
            jdbc:teradata://h/TMODE=ANSI   | jdbc:teradata://h/TMODE=ANSI,CHARSET=UTF8
            jdbc:teradata://h/charset=utf16 | jdbc:teradata://h/charset=utf16
            """)
    void aSessionSpeaksUnicodeUnlessItsUrlSaysOtherwise(String url, String used) {
        assertThat(Logon.withUnicode(url)).isEqualTo(used);
    }
}
