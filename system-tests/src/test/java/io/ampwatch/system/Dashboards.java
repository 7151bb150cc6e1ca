package io.ampwatch.system;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The Grafana dashboards that are shipped. */
final class Dashboards {
    private Dashboards() {}

    static List<Path> files() throws IOException {
        try (Stream<Path> files = Files.list(Peers.ROOT.resolve("grafana/dashboards"))) {
            return files.toList();
        }
    }

    static List<JsonNode> all() throws IOException {
        List<JsonNode> all = new ArrayList<>();
        for (Path file : files()) {
            all.add(new ObjectMapper().readTree(file.toFile()));
        }
        return all;
    }
}
