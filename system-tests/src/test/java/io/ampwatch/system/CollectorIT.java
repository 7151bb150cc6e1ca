package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.cli.service.EmbeddedBroker;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.collector.teradata.Shop;
import io.ampwatch.collector.teradata.SimulatedTeradata;
import io.ampwatch.system.Product.Run;
import io.ampwatch.transport.testing.MockReceiver;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged product, which loads its driver at run time, on two simulated systems. */
class CollectorIT {
    private static final String QUICKLY = "budgetPercent: 100, intervalSeconds: {space: 2, sessions: 2, errors: 2}";

    @Test
    void twoSystemsArePolledByOneInstanceAtATime(@TempDir Path first, @TempDir Path second) throws Exception {
        int port = Ports.anyFree();
        try (SimulatedTeradata prod = new SimulatedTeradata();
                SimulatedTeradata locked = new SimulatedTeradata();
                EmbeddedBroker broker = new EmbeddedBroker(first.resolve("broker"), port);
                MockReceiver hook = new MockReceiver()) {
            Shop shop = new Shop(Instant.now());
            shop.showIn(prod, Instant.now());
            String yaml = hook.yaml() + "kafka: {bootstrapServers: '127.0.0.1:" + port + "'}\nsystems: ["
                    + prod.yaml("prod", QUICKLY) + ", "
                    + locked.yaml("locked", "password: hunter3, timeoutSeconds: 1, " + QUICKLY) + "]";
            try (Product active = new Product(first, yaml);
                    Product standby = new Product(second, yaml)) {
                Run service = active.start("run");
                active.awaitMetric("teradata_tables{database=\"FINANCE\",statistics=\"fresh\",system=\"prod\"} 1.0");
                prod.sql("INSERT INTO DBC.QryLogV VALUES (NOW(), NULL, 'ETL', 8, 2646, 'No more spool space in ETL.')");
                // The peak is what makes the collector look at the log again.
                prod.sql("UPDATE DBC.DiskSpaceV SET PeakSpool = MaxSpool * 0.91 WHERE DatabaseName = 'ETL'");
                prod.sql(
                        "UPDATE DBC.DiskSpaceV SET CurrentPerm = MaxPerm WHERE DatabaseName = 'FINANCE' AND Vproc = 2");
                hook.awaitAlert("FINANCE firing critical");
                hook.awaitText("AMP 2 is at 100%");
                hook.awaitText("aborted with error 2646");
                active.awaitMetric(
                        "ampwatch_alert_firing{rule=\"telemetry-silent\",severity=\"critical\",system=\"locked\"} 1.0");
                assertThat(service.output())
                        .contains("space feed of locked fails: the logon was rejected")
                        .doesNotContain("hunter", "prod fails");

                standby.start("run", "--roles", "collector");
                SOON.until(() -> polls(active) != polls(standby));
                service.kill();
                SOON.until(() -> polls(standby));
            }
        }
    }

    @Test
    void teradatasDriverIsNotShipped() {
        assertThat(Path.of(Peers.ROOT + "/cli/target/lib"))
                .isDirectoryContaining("glob:**/kafka-clients*")
                .isDirectoryNotContaining("glob:**/terajdbc*");
    }

    private static boolean polls(Product product) throws Exception {
        return product.get("/metrics")
                .body()
                .contains("ampwatch_collector_interval_seconds{feed=\"space\",system=\"prod\"}");
    }
}
