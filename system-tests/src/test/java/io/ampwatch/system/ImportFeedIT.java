package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.cli.service.Ports;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.testing.MockReceiver;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A site that may not poll: the packaged product on nothing but imports. */
class ImportFeedIT {
    private static final Duration GAP = Duration.ofSeconds(6);
    private static final String STANDARD = Stream.of("DBC", "SYSLIB", "SystemFe", "SysAdmin", "Sys_Calendar", "PUBLIC")
            .map(database -> "0," + database + ",1000,1\n")
            .collect(Collectors.joining("", "Vproc,DatabaseName,MaxPerm,CurrentPerm\n", ""));

    @TempDir
    Path folder;

    @Test
    @Tag("slow")
    void regularImportsAreAFeedThatDropsWhatIsGoneAndPagesWhenItStops() throws Exception {
        try (MockReceiver hook = new MockReceiver();
                MockReceiver heartbeat = new MockReceiver();
                Product product = new Product(
                        folder,
                        hook.yaml() + "heartbeat: {url: " + heartbeat.url() + ", intervalSeconds: 1}\n"
                                + "kafka: {embeddedPort: " + Ports.anyFree() + "}")) {
            Run service = product.start("run");
            String kept = product.write("kept.csv", STANDARD + "0,ARCHIVE,100,92\n0,OLD,100,93\n");
            String all = product.write("all.csv", STANDARD + "0,ARCHIVE,100,92\n0,OLD,100,93\n0,DROPPED,100,100\n");

            String output = "";
            for (String file : List.of(all, kept, kept, kept)) {
                Instant next = Instant.now().plus(GAP);
                output = succeed(product, "import", file);
                SOON.until(() -> Instant.now().isAfter(next));
            }
            assertThat(output).contains("Sent 8 samples", "All were judged.", "The space feed is live");
            hook.awaitAlert("DROPPED resolved critical");
            assertThat(succeed(product, "import", all, "--as-of=2020-01-01")).contains("9 samples were too old");

            hook.awaitAlert("null firing critical");
            SOON.until(
                    () -> service.output().contains("The heartbeat has stopped: telemetry-silent fires for default"));
            Run check = product.launch("check");
            assertThat(check.exit()).as("only the stopped feed is critical").isEqualTo(2);
            assertThat(check.output()).contains("0 critical, 2 warning");
            int beats = heartbeat.requests.size();
            assertThat(succeed(product, "forget", "--system=default", "--database=old"))
                    .isEqualTo("Forgot database old on default: 1 space, 0 tables. Resolved 1 alert.\n");
            hook.awaitAlert("OLD resolved warning");
            assertThat(product.get("/metrics").body()).contains("\"ARCHIVE\"").doesNotContain("\"OLD\"", "\"DROPPED\"");
            assertThat(heartbeat.requests).isNotEmpty().hasSize(beats);

            service.stop();
            Files.writeString(
                    folder.resolve("config.yaml"), "thresholds: [{nearPercent: 95}]\n", StandardOpenOption.APPEND);
            product.start("run");
            hook.awaitAlert("ARCHIVE resolved warning");
            assertThat(succeed(product, "import", kept, "--once")).contains("No further import is expected.");
            hook.awaitAlert("null resolved critical");
            SOON.until(() -> heartbeat.requests.size() > beats);
            assertThat(hook.alerts()).hasSize(8).doesNotHaveDuplicates();
        }
    }

    @Test
    @Tag("slow")
    void aFileWithoutTimesThatItsJobNoLongerRenewsPages() throws Exception {
        try (MockReceiver hook = new MockReceiver();
                Product product = new Product(folder, hook.yaml() + "kafka: {embeddedPort: " + Ports.anyFree() + "}")) {
            product.start("run");
            String file = product.write("export.csv", STANDARD);
            Files.setLastModifiedTime(
                    folder.resolve(file), FileTime.from(Instant.now().minus(Duration.ofHours(1))));
            assertThat(succeed(product, "import", file, "--every=5s")).doesNotContain("no sign of life");
            SOON.until(() -> {
                assertThat(succeed(product, "import", file, "--every=5s")).contains("no sign of life");
                return hook.alerts().contains("null firing critical");
            });

            product.write("export.csv", STANDARD);
            assertThat(succeed(product, "import", file, "--every=5s")).doesNotContain("no sign of life");
            hook.awaitAlert("null resolved critical");
        }
    }

    private static String succeed(Product product, String... args) throws Exception {
        Run run = product.launch(args);
        assertThat(run.exit()).as(run.output()).isZero();
        return run.output();
    }
}
