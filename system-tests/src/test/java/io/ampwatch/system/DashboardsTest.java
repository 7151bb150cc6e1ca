package io.ampwatch.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What Grafana's schema allows, but would mislead. {@link GrafanaIT} checks that the labels used here are answered. */
class DashboardsTest {
    private static final Pattern SETTING = Pattern.compile("&var-(\\w+)=([^&]*)");

    private static Stream<JsonNode> panels() throws IOException {
        return Dashboards.all().stream()
                .flatMap(dashboard -> dashboard.get("panels").valueStream());
    }

    private static List<JsonNode> namedPanels(String type) throws IOException {
        return panels().filter(
                        panel -> panel.get("type").asText().equals(type) && panel.findValue("legendFormat") != null)
                .toList();
    }

    /** Grafana gives a variable that a link leaves out its first option, such as perm for a row of spool. */
    @Test
    void eachLinkSetsEveryVariableOfItsTargetFromTheRowThatWasClicked() throws IOException {
        Map<String, List<String>> variablesByPath = Dashboards.all().stream()
                .collect(Collectors.toMap(
                        dashboard -> "/d/" + dashboard.get("uid").asText(),
                        dashboard -> dashboard.at("/templating/list").findValuesAsText("name")));
        List<JsonNode> linking =
                panels().filter(panel -> panel.findValue("url") != null).toList();

        assertThat(linking).hasSizeGreaterThan(8).allSatisfy(panel -> {
            for (String url : panel.findValuesAsText("url")) {
                assertThat(SETTING.matcher(url).results().map(setting -> setting.group(1) + "=" + setting.group(2)))
                        .as(panel.get("title").asText())
                        .containsExactlyElementsOf(variablesByPath.get(url.substring(0, url.indexOf('?'))).stream()
                                .map(variable -> variable + "=" + valueFor(variable, panel))
                                .toList());
            }
        });
    }

    private static String valueFor(String variable, JsonNode panel) {
        if (variable.equals("datasource")) {
            return "${datasource}";
        }
        // Rows without a kind are about tables or capacity, and so about perm.
        if (variable.equals("kind") && !panel.findValue("expr").asText().contains("kind)")) {
            return "perm";
        }
        String source = panel.get("type").asText().equals("table") ? "__data.fields" : "__field.labels";
        return "${%s.%s:percentencode}".formatted(source, variable);
    }

    /** Grafana keeps a value from the address even if it is no option, so "All" would leave another dashboard empty. */
    @Test
    void theLinksAtTheTopCarryTheVariablesUnlessOneCanHaveSeveralValues() throws IOException {
        assertThat(Dashboards.all())
                .allSatisfy(dashboard -> assertThat(
                                dashboard.at("/links/0/includeVars").asBoolean())
                        .as(dashboard.get("title").asText())
                        .isEqualTo(!dashboard.findValuesAsText("multi").contains("true")));
    }

    /** By default, Grafana hides the name of a series that is alone. */
    @Test
    void statPanelsAndBarGaugesKeepTheNameOfASingleSeries() throws IOException {
        assertThat(namedPanels("stat"))
                .isNotEmpty()
                .allSatisfy(panel ->
                        assertThat(panel.at("/options/textMode").asText()).isEqualTo("value_and_name"));
        assertThat(namedPanels("bargauge"))
                .isNotEmpty()
                .allSatisfy(panel -> assertThat(
                                panel.at("/fieldConfig/defaults/displayName").asText())
                        .isEqualTo(panel.findValue("legendFormat")
                                .asText()
                                .replace("{{", "${__field.labels.")
                                .replace("}}", "}")));
    }
}
