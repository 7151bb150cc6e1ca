package io.ampwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Other people's programs that some tests run. Without one a test is skipped, unless {@code -Dpeers.required=true}. */
final class Peers {
    static final Path NODE = Path.of("src/test/node").toAbsolutePath();

    private Peers() {}

    static void needNodePackages() {
        need(Files.isDirectory(NODE.resolve("node_modules")), "run 'npm ci' in " + NODE);
    }

    /** The first of the names that is on the PATH. */
    static String needProgram(String... names) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(":"))
                .flatMap(folder -> Stream.of(names).map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst();
        need(found.isPresent(), "install " + names[0]);
        return found.orElseThrow().toString();
    }

    private static void need(boolean present, String remedy) {
        assertThat(present || !Boolean.getBoolean("peers.required")).as(remedy).isTrue();
        if (!present) {
            System.err.println("Skipping a test: " + remedy);
        }
        assumeTrue(present, remedy);
    }
}
