package io.ampwatch.cli.service;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.names.RuleType;
import java.io.IOException;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RunbookPageTest {
    @Test
    void eachRuleHasTheEntryThatItsAlertsLinkToAndNoEntryLacksARule() throws IOException {
        assertThat(Pattern.compile("<h2 id=\"([^\"]*)\"")
                        .matcher(RunbookPage.html())
                        .results()
                        .map(heading -> heading.group(1)))
                .containsExactlyInAnyOrderElementsOf(RuleType.labels());
    }
}
