package io.ampwatch.collector.teradata.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class QueryTest {
    @ParameterizedTest
    @EnumSource(names = "GRANTS", mode = EnumSource.Mode.EXCLUDE)
    void whatReadsTheDictionaryTakesAnAccessLockAndIsInTheGrantScript(Query query) {
        String sql = query.variants(null, 1).get(0).sql();
        Pattern.compile("(DBC|SYSLIB)\\.\\w+").matcher(sql).results().forEach(object -> {
            assertThat(Query.GRANTS.text(null)).contains(" ON " + object.group() + " TO ");
            assertThat(sql.startsWith("LOCKING ROW FOR ACCESS"))
                    .isEqualTo(object.group(1).equals("DBC"));
        });
        assertThat(sql)
                .doesNotContain("--")
                .matches("(?s)(LOCKING ROW FOR ACCESS\\sSELECT|SELECT|HELP|SET QUERY_BAND) [^;]*(;'[^;]*)?;");
        assertThat(query.variants("my \"views\"", 1))
                .last()
                .extracting(Query.Variant::sql)
                .asString()
                .doesNotContain("DBC.", "Skew", "ReqHotAmp", "--");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:teradata://h              | jdbc:teradata://h/CHARSET=UTF8
            jdbc:teradata://h/             | jdbc:teradata://h/CHARSET=UTF8
            jdbc:teradata://h/TMODE=ANSI   | jdbc:teradata://h/TMODE=ANSI,CHARSET=UTF8
            jdbc:teradata://h/charset=utf16 | jdbc:teradata://h/charset=utf16
            jdbc:teradata://h/CLIENT_CHARSET=x | jdbc:teradata://h/CLIENT_CHARSET=x,CHARSET=UTF8
            jdbc:teradata://h/PASSWORD='a,CHARSET=b/' | jdbc:teradata://h/PASSWORD='a,CHARSET=b/',CHARSET=UTF8
            """)
    void aSessionSpeaksUnicodeUnlessItsUrlSaysOtherwise(String url, String used) {
        assertThat(new DriverUrl(url).withDefault("CHARSET", "UTF8").text()).isEqualTo(used);
    }
}
