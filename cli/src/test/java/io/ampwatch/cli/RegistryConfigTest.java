package io.ampwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ampwatch.cli.config.ConfigFile;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.encoding.AvroSerde;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import io.ampwatch.transport.testing.Certificates;
import io.ampwatch.transport.testing.MockRegistry;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The registry as the configuration and {@code topics --schemas} set it up. */
class RegistryConfigTest {
    private static final AvroSerde<SpaceEvent> EVENTS = AvroSerde.of(SpaceEvent.class);
    private static final SpaceEvent EVENT =
            new SpaceEvent("prod", new RoundEnd(Instant.ofEpochMilli(7), 3, false, 60, List.of()));
    private static final Headers NONE = new RecordHeaders();

    private MockRegistry registry;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws IOException {
        registry = new MockRegistry(null);
    }

    @AfterEach
    void stop() {
        registry.close();
    }

    private WireFormat wire(String settings) throws IOException {
        Path config = Files.writeString(
                folder.resolve("config"),
                "kafka: {schemaRegistryUrl: '" + registry.url() + "/', schemaRegistry: {" + settings + "}}");
        return ConfigFile.read(config, Map.of()).kafka().wire();
    }

    @Test
    void whereRegisteringIsForbiddenThePrintedSchemasAreLookedUp() throws IOException {
        assertThatThrownBy(wire("register: false")::prepare).hasMessageContaining("ampwatch topics --schemas");
        Main.run(
                new PrintWriter(new StringWriter()),
                new PrintWriter(System.err),
                "topics",
                "--schemas",
                folder.resolve("out").toString());
        for (String subject : wire("").subjects().keySet()) {
            registry.register(subject, Map.of("schema", Files.readString(folder.resolve("out/" + subject + ".avsc"))));
        }
        WireFormat wire = wire("register: false");
        wire.prepare();
        registry.failWith = 503;

        byte[] value = wire.encode(Topic.SPACE_TELEMETRY, EVENTS, EVENT);
        assertThat(value).startsWith(0, 0, 0, 0, 1);
        assertThat(wire.decode(EVENTS, value, NONE)).isEqualTo(EVENT);
        assertThat(registry.requests).noneMatch(path -> path.endsWith("versions"));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"user: me, password: hunter2 | Basic bWU6aHVudGVyMg==", "token: hunter2 | Bearer hunter2"})
    void credentialsAndMutualTlsAreUsedAndNeverShown(String credentials, String header) throws Exception {
        Certificates certificates = Certificates.in(folder);
        registry.close();
        registry = new MockRegistry(certificates.context());
        registry.authorization = header;
        String trust = ", caFile: " + certificates.pem();
        String key = ", keyStore: " + certificates.keyStore() + ", keyStorePassword: " + Certificates.PASSWORD;

        wire(credentials + trust + key).prepare();
        assertThatThrownBy(wire(credentials + key)::prepare).hasMessageContaining("SSLHandshakeException");
        assertThatThrownBy(wire(credentials + trust)::prepare).hasMessageContaining("cannot be reached");
        assertThatThrownBy(wire(credentials + "3" + trust + key)::prepare)
                .hasMessageContaining("HTTP 401")
                .hasMessageNotContaining("hunter");
    }
}
