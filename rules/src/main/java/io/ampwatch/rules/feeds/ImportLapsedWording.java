package io.ampwatch.rules.feeds;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.text.Quoted;
import io.ampwatch.schemas.text.Shell;
import io.ampwatch.schemas.text.Units;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The words of {@code import-lapsed}. The examples are databases, each with the time of its last sample. */
record ImportLapsedWording(String system, int spaces, Map<String, Instant> examples) implements Wording {
    private static final String REMEDY = """
            -- Check the job that exports and imports these databases. Its output says why a file was refused, or was too old.
            -- For a database that was dropped, or need not be watched: ampwatch forget --system %s --database NAME
            """;

    @Override
    public String problem(Cause cause) {
        return "imports go on, but no longer hold " + Units.count(spaces, "space")
                + ", which can now fill with no alert: "
                + new TreeMap<>(examples)
                        .entrySet().stream()
                                .map(last ->
                                        Quoted.of(last.getKey()) + " was last sampled " + Units.time(last.getValue()))
                                .collect(Collectors.joining("; "));
    }

    @Override
    public String figures() {
        return "no space is missing from the imports";
    }

    @Override
    public String remedy(Cause cause) {
        return REMEDY.formatted(Shell.word(system));
    }
}
