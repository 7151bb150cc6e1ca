package io.ampwatch.cli.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.sink.receivers.ReceiverSettings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigFileTest {
    @TempDir
    Path folder;

    private Config read(String yaml) throws IOException {
        return ConfigFile.read(
                Files.writeString(folder.resolve("a.yaml"), yaml), Map.of("PORT", "9", "TOKEN", "hunter2$1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            receivers: [{name: a, type: pagerduty, routingKey: hunter2}]                         | has a pager, so systems must list
            {systems: [{name: p}], receivers: [{name: a, type: slack, url: 'http://h', pager: true}]} | systems.batchUsers is missing
            receivers: [{name: a, type: slack, url: 'http://h', secret: hunter2}]                | secret does not belong to a receiver of type slack
            receivers: [{name: a, type: webhook, url: 'http://h', secret: hunter2}]              | must be whsec_
            receivers: [{name: a, type: email, host: h, from: a@b.c, to: [hunter2]}]             | to must be an e-mail address
            receivers: [{name: a, type: email, host: h, from: a@b.c, to: a@b.c, user: u, password: hunter2, security: none}] | in the clear
            routes: [{receivers: pager}]                                                         | must be among: log
            routes: [{receivers: log, rule: spacelimit}]                                         | must be one of: space-limit
            maintenance: [{from: '25:00', to: '1:00'}]                                           | from must be a time of day
            kafka: {properties: {producer.acks: 1}}                                              | is set by AmpWatch itself
            kafka: {schemaRegistry: {token: hunter2}}                                            | schemaRegistryUrl is missing
            systems: [{name: p, teradata: {url: hunter2}}]                                       | must be like jdbc:teradata://
            """)
    void aSettingThatWouldLoseAlertsOrLeakIsRefused(String yaml, String message, @TempDir Path own) throws IOException {
        Path file = Files.writeString(own.resolve("config"), yaml);
        assertThatThrownBy(() -> ConfigFile.read(file, Map.of()))
                .hasMessageContaining("line 1: ")
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# nothing\n", "---\n", "\uFEFFhttp:\r\nsystems:\r\nreceivers: []\r\n"})
    void withNothingSetItListensOnLoopbackAndLogsAlerts(String yaml) throws IOException {
        Config config = read(yaml);

        assertThat(config.http().url()).isEqualTo("http://127.0.0.1:8470");
        assertThat(config.kafka().cluster().bootstrapServers()).isEqualTo("127.0.0.1:19092");
        assertThat(config.receivers()).containsExactly(ReceiverSettings.log());
        assertThat(config.defaultSystem())
                .isEqualTo(new Config.TeradataSystem("default", 0, Config.RandomAmpSampling.D, "UTC", null, null));
    }

    @Test
    void secretsComeFromTheEnvironmentOrAFileAndAreNeverPrinted() throws IOException {
        Path host = Files.writeString(folder.resolve("host"), "hooks.example\n");
        Config config = read("""
                http:
                  port: ${PORT}
                receivers:
                  - {name: ops, type: Webhook, url: "https://${file:%s}/${TOKEN}"}
                """.formatted(host));

        assertThat(config.http().port()).isEqualTo(9);
        assertThat(config.receivers().get(0)).extracting("url.value").isEqualTo("https://hooks.example/hunter2$1");
        assertThat(config.toString()).doesNotContain("hunter2");
    }

    @Test
    void systemsAreFoundWithoutRegardToCaseAndTheirNamesStayText() throws IOException {
        Config config = read("systems: [{name: No, softLimitPercent: 10}, {name: 007}]");

        assertThat(config.system("NO").softLimitPercent()).isEqualTo(10);
        assertThat(config.systems().get(1).name()).isEqualTo("007");
        assertThat(config.defaultSystem().name()).isEqualTo("default");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a:1,b:2", "[\"a:1\", \"b:2\"]"})
    void bootstrapServersAreAListOrOneText(String servers) throws IOException {
        assertThat(read("kafka:\n  bootstrapServers: " + servers)
                        .kafka()
                        .cluster()
                        .bootstrapServers())
                .isEqualTo("a:1,b:2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            dataDir: x~htp:~  port: 1~kafka: {}               | line 2: htp is not a known key; known here: dataDir, http,
            systems:~- name: a~  softLimit: 5~  timeZone: UTC | line 3: systems.softLimit is not a known key
            receivers:~- name: a~  type: webhook~  ur1: hunter2 | line 4: receivers.ur1 is not a known key
            http:~  port: hunter2                             | line 2: http.port must be a whole number
            http:~  port: 70000                               | line 2: http.port must be from 1 to 65535
            http: hunter2                                     | line 1: http must hold keys with values
            hunter2                                           | line 1: the file must hold keys with values
            dataDir: [a, b]                                   | line 1: dataDir must be a single value
            http: {}~http: {}                                 | line 2: "http" stands here twice
            http: {}~---~kafka: {}                            | line 3: a second document
            dataDir: &a x~http: {host: *a}                    | line 2: aliases are not supported
            http: {}~dataDir: "hunter2" x                     | line 2: this is not valid YAML
            dataDir: ${UNSET}                                 | line 1: ${UNSET} is empty or not set
            http: {password:hunter2}                          | line 1: http.password... is not a known key
            dataDir: ${file:/dev/zero}                        | line 1: /dev/zero: this is over 1 MiB
            dataDir: ${file:/no/such}                         | line 1: /no/such: there is no such file
            systems:~- name: a~  softLimitPercent: 101        | line 3: systems.softLimitPercent must be from 0 to 100
            systems:~- name: a~  softLimitPercent: 1.5        | line 3: systems.softLimitPercent must be a whole number
            systems:~- name: a~  timeZone: Mars               | line 3: systems.timeZone must be a time zone
            systems:~- name: a~- name: A                      | line 3: systems.name is the name of an earlier entry too
            systems:~- timeZone: UTC                          | line 2: systems.name is missing
            kafka: {embeddedPort: 1, bootstrapServers: "a:1"} | line 1: kafka.embeddedPort cannot stand beside
            kafka: {bootstrapServers: a}                      | line 1: kafka.bootstrapServers must be one or more
            thresholds:~- {}~- nearPercent: 101                | line 3: thresholds.nearPercent must be from 30 to 100
            thresholds:~- {ignore: hunter2}                   | line 2: thresholds.ignore must be true or false
            thresholds:~- {kind: perm, systemWarningPercent: 50} | line 2: thresholds.kind cannot narrow
            receivers:~- {name: a, type: pager}               | line 2: receivers.type must be one of: log, webhook
            receivers:~- {name: a}                            | line 2: receivers.type is missing
            receivers:~- hunter2                              | line 2: receivers must hold keys with values
            receivers:~- {name: a, type: slack, url: [hunter2]} | line 2: receivers.url must be a single value
            receivers:~- name: a~  type: log~  pager: true    | line 4: receivers.pager does not belong to a receiver of type log
            receivers:~- {name: a, type: webhook}             | line 2: receivers.url is missing
            receivers:~- name: a~  type: webhook~  url: ${TOKEN} | line 4: receivers.url must be an http:// or https:// URL
            """)
    void aFaultIsOneLineThatNamesItsPlaceAndNoValue(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('~', '\n')))
                .isInstanceOf(BadUsage.class)
                .hasMessageContaining("a.yaml, " + message)
                .hasMessageNotContainingAny("hunter2", "\n");
    }
}
