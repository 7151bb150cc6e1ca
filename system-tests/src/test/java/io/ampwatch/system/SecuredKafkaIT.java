package io.ampwatch.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.cli.service.EmbeddedBroker;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.testing.Certificates;
import io.ampwatch.transport.testing.MockReceiver;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A broker that demands SASL over TLS and allows nothing but what {@code ampwatch topics} lists. */
@Tag("slow")
class SecuredKafkaIT {
    private static final String PLAIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    @TempDir
    Path folder;

    private final int port = Ports.anyFree();
    private Certificates certificates;

    SecuredKafkaIT() throws IOException {}

    private Map<String, String> client(String credentials) {
        return Map.of(
                "security.protocol", "SASL_SSL",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config", credentials.startsWith("site.") ? credentials : PLAIN + credentials,
                "ssl.truststore.type", "PEM",
                "ssl.truststore.location", certificates.pem().toString());
    }

    private Product product(String credentials, MockReceiver hook) throws IOException {
        return new Product(
                folder,
                hook.yaml() + "kafka: {bootstrapServers: '127.0.0.1:" + port
                        + "', topicPrefix: dba., replicationFactor: 1, properties: "
                        + new ObjectMapper().writeValueAsString(client(credentials)) + "}");
    }

    private static String output(Product product, int status, String... args) throws Exception {
        Run run = product.launch(args);
        assertThat(run.exit()).as(run.output()).isEqualTo(status);
        assertThat(run.output()).doesNotContain("hunter", "\tat ");
        return run.output();
    }

    @Test
    void theListedTopicsAndAclsAreEnoughAndEachLackIsNamed() throws Exception {
        certificates = Certificates.in(folder);
        try (EmbeddedBroker broker = securedBroker();
                Admin admin =
                        Admin.create(new Cluster("127.0.0.1:" + port, "", client("username=admin password=admin;"))
                                .clientProperties());
                MockReceiver hook = new MockReceiver()) {
            assertThat(output(product("username=ampwatch password=hunter3;", hook), 3, "run"))
                    .contains("Authentication failed");
            assertThat(output(product("username=ampwatch password=my hunter2;", hook), 3, "run"))
                    .contains("sasl.jaas.config is not valid");
            try (Product product = product("site.SiteLogin required;", hook)) {
                product.environment.put(
                        "AMPWATCH_PLUGINS",
                        Files.createDirectory(folder.resolve("plugins")).toString());
                assertThat(output(product, 3, "run")).contains("site.SiteLogin", "folder plugins");
                buildLogonJar(folder.resolve("plugins/logon.jar"));
                assertThat(output(product, 3, "run")).contains("dba.alert-wordings is missing", "ampwatch topics");
                List<String> commands = output(product, 0, "topics").lines().toList();
                commands.stream()
                        .filter(line -> !line.contains("--transactional-id"))
                        .forEach(line -> obey(line, admin));
                assertThat(output(product, 2, "doctor")).containsIgnoringCase("transactional");
                commands.stream()
                        .filter(line -> line.contains("--transactional-id"))
                        .forEach(line -> obey(line, admin));
                output(product, 0, "doctor");

                Run service = product.start("run");
                product.importRows("Vproc,DatabaseName,MaxPerm,CurrentPerm\n0,SALES,9,9\n");
                hook.awaitAlert("SALES firing critical");
                service.stop();
                assertThat(service.output()).doesNotContain("WARN");
                assertThat(Files.readString(folder.resolve("data/kafka.log")))
                        .doesNotContain("hunter2", "uthorization");
                assertThat(admin.listTopics().names().get()).allMatch(name -> name.startsWith("dba."));
            }
        }
    }

    /** A logon module that, like MSK's for IAM, finds its credentials itself and is no part of the product. */
    private void buildLogonJar(Path jar) throws IOException {
        Path source = Files.writeString(folder.resolve("SiteLogin.java"), """
                package site;
                import java.util.Map;
                import javax.security.auth.Subject;
                import javax.security.auth.callback.CallbackHandler;
                public class SiteLogin extends org.apache.kafka.common.security.plain.PlainLoginModule {
                    @Override
                    public void initialize(Subject who, CallbackHandler calls, Map<String, ?> state, Map<String, ?> none) {
                        super.initialize(who, calls, state, Map.of("username", "ampwatch", "password", "hunter2"));
                    }
                }""");
        String classes = folder.resolve("classes").toString();
        tool("javac", "-proc:none", "-cp", System.getProperty("java.class.path"), "-d", classes, source.toString());
        tool("jar", "--create", "--file", jar.toString(), "-C", classes, ".");
    }

    private static void tool(String name, String... args) {
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, args))
                .isZero();
    }

    private EmbeddedBroker securedBroker() throws Exception {
        Map<String, String> settings = new HashMap<>(Map.of(
                "listener.security.protocol.map", "PLAINTEXT:SASL_SSL,CONTROLLER:PLAINTEXT",
                "inter.broker.listener.name", "PLAINTEXT",
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "listener.name.plaintext.plain.sasl.jaas.config",
                        PLAIN + "username=admin password=admin user_admin=admin user_ampwatch=hunter2;",
                "ssl.keystore.location", certificates.keyStore().toString(),
                "ssl.keystore.password", Certificates.PASSWORD,
                "authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer",
                "super.users", "User:admin;User:ANONYMOUS"));
        settings.putAll(Map.of(
                "ssl.truststore.type",
                "PEM",
                "ssl.truststore.location",
                certificates.pem().toString()));
        return new EmbeddedBroker(folder.resolve("broker"), port, settings);
    }

    /** Does what Kafka's own script would do with a printed command. */
    static void obey(String line, Admin admin) {
        Function<String, List<String>> option = name -> Pattern.compile("--" + name + " '?([^ ']+)")
                .matcher(line)
                .results()
                .map(found -> found.group(1))
                .toList();
        if (line.startsWith("kafka-topics.sh")) {
            NewTopic topic = new NewTopic(
                            option.apply("topic").get(0),
                            Integer.parseInt(option.apply("partitions").get(0)),
                            Short.parseShort(option.apply("replication-factor").get(0)))
                    .configs(option.apply("config").stream()
                            .map(pair -> pair.split("="))
                            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
            admin.createTopics(List.of(topic))
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        } else if (line.startsWith("kafka-acls.sh")) {
            String type = Stream.of("topic", "group", "transactional-id")
                    .filter(name -> !option.apply(name).isEmpty())
                    .findFirst()
                    .orElseThrow();
            ResourcePattern resource = new ResourcePattern(
                    ResourceType.fromString(type.replace('-', '_')),
                    option.apply(type).get(0),
                    PatternType.PREFIXED);
            admin.createAcls(option.apply("operation").stream()
                            .map(name -> AclOperation.fromString(name.replaceAll("(?<=.)[A-Z]", "_$0")))
                            .map(operation -> new AclBinding(
                                    resource,
                                    new AccessControlEntry(
                                            option.apply("allow-principal").get(0),
                                            "*",
                                            operation,
                                            AclPermissionType.ALLOW)))
                            .toList())
                    .all()
                    .toCompletionStage()
                    .toCompletableFuture()
                    .join();
        }
    }
}
