package io.ampwatch.system;

import static io.ampwatch.system.Product.SOON;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.cli.service.Ports;
import io.ampwatch.collector.simulator.SimulatedExports;
import io.ampwatch.system.Product.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The capacity plan of the packaged service, against that of the files that it was given. */
@Tag("slow")
class CapacityIT {
    private static final LocalDate FIRST_DAY = LocalDate.now(ZoneOffset.UTC).minusDays(367);

    /** The site has only PDCR's totals of the days before this one. */
    private static final String FIRST_EXPORT = FIRST_DAY.plusDays(200).toString();

    @TempDir
    Path folder;

    @Test
    void theServiceAgreesWithTheFilesHoweverTheyCameAndAfterLosingItsLocalState() throws Exception {
        SimulatedExports year = SimulatedExports.of(3, FIRST_DAY);
        try (Product product = new Product(folder, "kafka: {embeddedPort: " + Ports.anyFree() + "}")) {
            Run service = product.launch("run");
            String totals =
                    product.write("totals.csv", SimulatedExports.TOTAL_HEADER + String.join("", year.totalRows()));
            List<String> parts = parts(product, year);
            JsonNode ofFiles = capacity(totals, parts.get(0), parts.get(1), parts.get(2));
            assertThat(ofFiles.at("/system/historyDays").asInt()).isGreaterThan(360);
            assertThat(ofFiles.at("/system/reclaimableBytes").asLong()).isPositive();
            SOON.until(() -> service.output().contains("is ready"));

            succeed("import", parts.get(1));
            assertThat(succeed("import", parts.get(2), totals, parts.get(1)))
                    .contains("Totals per database go only to the history.");
            succeed("import", parts.get(0), totals, parts.get(2));
            SOON.untilAsserted(() -> assertThat(capacity()).isEqualTo(ofFiles));

            service.kill();
            Utils.delete(folder.resolve("data/state").toFile());
            product.start("run");
            // A store that had come back without its history would now write blocks that lack the other days.
            succeed("import", parts.get(0));
            String later = product.write(
                    "later.csv", SimulatedExports.TOTAL_HEADER + FIRST_DAY.plusDays(365) + ",ADDED,OWNER_A,1,9\n");
            succeed("import", later);
            JsonNode withLater = capacity(totals, parts.get(0), parts.get(1), parts.get(2), later);
            assertThat(withLater).isNotEqualTo(ofFiles);
            SOON.untilAsserted(() -> assertThat(capacity()).isEqualTo(withLater));
        }
    }

    /** Three files of days that are drawn at random, each with its rows in no order. */
    private static List<String> parts(Product product, SimulatedExports year) throws IOException {
        List<String> rows = new ArrayList<>(year.ampRows());
        rows.removeIf(row -> row.compareTo(FIRST_EXPORT) < 0);
        Random random = new Random(3);
        Collections.shuffle(rows, random);
        Map<String, Integer> partOfTime = new HashMap<>();
        Map<Integer, String> texts = rows.stream()
                .collect(Collectors.groupingBy(
                        row -> partOfTime.computeIfAbsent(
                                row.substring(0, row.indexOf(',')), time -> random.nextInt(3)),
                        Collectors.joining("", SimulatedExports.AMP_HEADER, "")));
        List<String> files = new ArrayList<>();
        for (String text : texts.values()) {
            files.add(product.write("part" + files.size() + ".csv", text));
        }
        return files;
    }

    private JsonNode capacity(String... files) throws IOException {
        return new ObjectMapper().readTree(succeed("capacity --format json", files));
    }

    private String succeed(String command, String... files) {
        List<String> paths =
                Stream.of(files).map(file -> folder.resolve(file).toString()).toList();
        Answer answer = Answer.to(command, paths, folder.resolve("config.yaml").toString());
        assertThat(answer.status()).as(answer.err()).isZero();
        return answer.out();
    }
}
