package io.ampwatch.cli;

import static io.ampwatch.schemas.avro.HolderKind.DATABASE;
import static io.ampwatch.schemas.avro.SpaceKind.PERM;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.collector.simulator.Database;
import io.ampwatch.collector.simulator.Hierarchy;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanCommandTest {
    private static final long GB = 1_000_000_000L;

    private final Hierarchy system = new Hierarchy("simulated", 2, 0, 1000 * GB);
    private StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    /** A database of DBC's, with a quota of 100 GB on each of the two AMPs. */
    private void database(String name, long firstGb, long secondGb) {
        system.create(DATABASE, name, system.dbc(), 200 * GB).space(PERM).hold(firstGb * GB, secondGb * GB);
    }

    /** Runs a command on a fresh export of the simulated system. */
    private int run(String... command) throws IOException {
        StringBuilder rows = new StringBuilder("Vproc,DatabaseName,DBKind,OwnerName,MaxPerm,CurrentPerm,PermSkew\n");
        for (Database database : system.databases()) {
            for (int amp = 0; amp < 2; amp++) {
                rows.append("%s,\"%s\",%s,%s,%s,%s,%s\n"
                        .formatted(
                                amp,
                                database.name().replace("\"", "\"\""),
                                database.kind(),
                                database.owner().name(),
                                database.space(PERM).limitBytes() / 2,
                                database.space(PERM).bytesByAmp()[amp],
                                database.space(PERM).skewPercent()));
            }
        }
        return runOn(Files.writeString(folder.resolve("export.csv"), rows), command);
    }

    private int runOn(Path file, String... command) {
        output = new StringWriter();
        PrintWriter both = new PrintWriter(output);
        return Main.run(
                both,
                both,
                Stream.concat(Stream.of(command), Stream.of(file.toString())).toArray(String[]::new));
    }

    @Test
    void theWholeOutputRunsAndClearsTheAlertsWhateverTheNames() throws IOException {
        database("FULL", 95, 95);
        database("A\"; DROP USER x; /* --", 100, 10);
        assertThat(run("check")).isEqualTo(2);

        assertThat(run("plan")).isZero();
        system.execute(output.toString());

        assertThat(run("check")).isZero();
    }

    @Test
    void underAChangeItClearsWhatWhatIfFinds() throws IOException {
        database("EVEN", 60, 60);
        assertThat(run("what-if", "--amps=4")).isEqualTo(2);

        assertThat(run("plan", "--amps=4")).isZero();
        assertThat(output.toString()).startsWith("-- This plan assumes 4 AMPs");
        system.execute(output.toString());

        assertThat(run("what-if", "--amps=4")).isZero();
    }

    @Test
    void itSaysWhenNothingNeedsDoing() throws IOException {
        database("QUIET", 10, 10);

        assertThat(run("plan")).isZero();
        assertThat(output.toString())
                .contains("no change is needed", "No space needs more SKEW")
                .doesNotContain("MODIFY");
    }

    @Test
    void whatNobodyHasRoomForIsLeft() throws IOException {
        system.dbc().space(PERM).hold(490 * GB, 490 * GB);

        assertThat(run("plan")).isEqualTo(1);
    }

    @Test
    void aForecastIsMendedThoughUseIsStillLow() throws IOException {
        StringBuilder rows = new StringBuilder("CollectedAt,Vproc,DatabaseName,MaxPerm,CurrentPerm,PermSkew\n");
        for (int minute = 10; minute < 60; minute++) {
            rows.append("2026-03-02 18:%s:00,0,LOAD,100e9,%se9,0\n".formatted(minute, minute));
        }

        runOn(Files.writeString(folder.resolve("history.csv"), rows), "plan");

        assertThat(output.toString()).contains("\nMODIFY DATABASE \"LOAD\" AS PERM");
    }

    @Test
    void itGivesTheSkewThatSpacesNeedAndTheEffectOfSoftLimits() throws IOException {
        database("FULL", 95, 95);
        database("QUIET", 10, 10);
        database("SKEWED", 108, 10);

        run("plan");
        assertThat(output.toString())
                .containsPattern("-- FULL +perm +0 +0 +too full\n-- SKEWED +perm +0 +9 +21\n")
                .containsPattern("-- +0% +1 +1\n-- +5% +1 +1\n-- +10% +0 +1\n-- +20% +0 +1\n");

        run("plan", "--format=json");
        JsonNode report = new ObjectMapper().readTree(output.toString());
        assertThat(report.get("sql").asText()).contains("MODIFY DATABASE \"SKEWED\"");
        assertThat(report.get("mendsAll").asBoolean()).isTrue();
        assertThat(report.at("/skewNeeds/1/forNoAlert").asInt()).isEqualTo(21);
        assertThat(report.at("/softLimits/1/failing").asInt()).isEqualTo(1);
    }

    @Test
    void badInputGivesNoScript() throws IOException {
        assertThat(runOn(Path.of("../examples/tables.csv"), "plan")).isEqualTo(3);
        assertThat(output.toString()).startsWith("ampwatch: these files hold only tables");
        assertThat(run("plan", "--skew=10001")).isEqualTo(3);
    }
}
