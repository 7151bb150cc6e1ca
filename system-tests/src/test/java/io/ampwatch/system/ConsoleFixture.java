package io.ampwatch.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.system.Product.Run;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** The made-up exports that the console's tests look at. Each topic keeps its own in a class of its own. */
final class ConsoleFixture {
    private static final List<Consumer<ConsoleFixture>> PARTS = List.of(
            HotAmpExports::addTo,
            PastExports::addTo,
            ManyDatabasesExports::addTo,
            NightExports::addTo,
            TablesExports::addTo);

    private final Map<String, List<String>> exportsBySystem = new TreeMap<>();
    private final Set<String> liveSystems = new HashSet<>();

    private ConsoleFixture() {}

    /** Each system costs one process, and takes all its exports in one import. */
    static void importInto(Product product) throws Exception {
        ConsoleFixture fixture = new ConsoleFixture();
        PARTS.forEach(part -> part.accept(fixture));
        List<Run> imports = new ArrayList<>();
        for (Map.Entry<String, List<String>> system : fixture.exportsBySystem.entrySet()) {
            String feed = fixture.liveSystems.contains(system.getKey()) ? "--every=1h" : "--once";
            List<String> command = new ArrayList<>(List.of("import", feed, "--system=" + system.getKey()));
            for (String export : system.getValue()) {
                command.add(product.write(system.getKey() + command.size() + ".csv", export));
            }
            imports.add(product.launch(command.toArray(String[]::new)));
        }
        for (Run run : imports) {
            assertThat(run.exit()).as(run.output()).isZero();
        }
    }

    /** The other systems have no live feed. */
    void expectEveryHour(String system) {
        liveSystems.add(system);
    }

    /** The export is the text of one CSV file, with its header. */
    void add(String system, CharSequence export) {
        exportsBySystem.computeIfAbsent(system, name -> new ArrayList<>()).add(export.toString());
    }
}
