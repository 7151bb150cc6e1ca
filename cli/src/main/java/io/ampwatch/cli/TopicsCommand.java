package io.ampwatch.cli;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.cli.cluster.TopicSetup;
import io.ampwatch.cli.config.KafkaSettings;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.text.Shell;
import io.ampwatch.streams.Applications;
import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.WireFormat;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaFormatter;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
        name = "topics",
        description = "Print the commands that create AmpWatch's topics and ACLs. It contacts nothing.")
final class TopicsCommand implements Callable<Integer> {
    private static final int USUAL_COPIES = 3;

    @Spec
    private CommandSpec spec;

    @Mixin
    private ConfigOption configOption;

    @Option(
            names = "--principal",
            paramLabel = "NAME",
            defaultValue = "User:ampwatch",
            description = "Whom the ACLs are for. Default: ${DEFAULT-VALUE}.")
    private String principal;

    @Option(
            names = "--schemas",
            paramLabel = "DIR",
            description = "Also write the Avro schemas there, each named after its subject.")
    private @Nullable Path schemas;

    @Override
    public Integer call() throws IOException {
        KafkaSettings kafka = configOption.read().kafka();
        Cluster cluster = kafka.cluster();
        int copies = requireNonNullElse(kafka.replicationFactor(), kafka.embedded() ? 1 : USUAL_COPIES);
        String server = " --bootstrap-server " + Shell.word(cluster.bootstrapServers());
        PrintWriter out = spec.commandLine().getOut();
        out.println("# Add --command-config FILE where the cluster is secured.");
        definitions(cluster, copies)
                .forEach(topic -> out.println("kafka-topics.sh" + server + " --create --topic " + topic.name()
                        + " --partitions " + topic.numPartitions() + " --replication-factor " + copies
                        + topic.configs().entrySet().stream()
                                .map(setting -> " --config " + setting)
                                .collect(Collectors.joining())));
        String acl = "kafka-acls.sh" + server + " --add --allow-principal " + Shell.word(principal)
                + " --resource-pattern-type prefixed";
        out.println(acl + " --topic " + cluster.prefix()
                + " --operation Read --operation Write --operation DescribeConfigs");
        out.println(acl + " --group " + cluster.prefix() + " --operation Read");
        out.println(acl + " --transactional-id " + cluster.prefix() + " --operation Write");
        out.println("# With --operation Create on the topics as well, AmpWatch creates them itself.");
        if (schemas != null) {
            writeSchemas(cluster, Files.createDirectories(schemas));
        }
        return 0;
    }

    private static Stream<NewTopic> definitions(Cluster cluster, int copies) {
        return Stream.concat(
                Stream.of(Topic.values()).map(topic -> TopicSetup.definition(cluster, topic, copies)),
                Applications.changelogs(cluster).entrySet().stream()
                        .map(log -> new NewTopic(log.getKey(), log.getValue().partitions(), (short) copies)
                                .configs(TopicSetup.definition(cluster, Topic.SPACE_STATUS, copies)
                                        .configs())));
    }

    private static void writeSchemas(Cluster cluster, Path folder) throws IOException {
        Map<String, Schema> files = new WireFormat(cluster, null).subjects();
        files.put("AmpReading", AmpReading.getClassSchema());
        for (Map.Entry<String, Schema> file : files.entrySet()) {
            Files.writeString(
                    folder.resolve(file.getKey() + ".avsc"),
                    SchemaFormatter.format("json/pretty", file.getValue()) + "\n");
        }
    }
}
