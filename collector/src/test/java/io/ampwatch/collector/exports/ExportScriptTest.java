package io.ampwatch.collector.exports;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the shipped script against a stand-in for BTEQ, which echoes its input and prints a prepared result. */
@EnabledOnOs(OS.LINUX)
class ExportScriptTest {
    private static final Path SCRIPT = Path.of("../deploy/export/with-export").toAbsolutePath();
    private static final String LONG_NAME = "倉  庫".repeat(32);
    private static final String BTEQ = """
            #!/bin/sh
            echo ' Teradata BTEQ 17.20.00.04 (64-bit) for LINUX. PID: 4711'
            echo ' Copyright 1984-2022, Teradata Corporation. ALL RIGHTS RESERVED.'
            echo '+---------+---------+---------+---------+---------+---------+---------+----'
            echo '.LOGON dw/ampwatch,'
            echo ' *** Logon successfully completed.'
            echo ' *** Teradata Database Release is 17.20.03.09'
            while IFS= read -r line; do
              printf '%s\\n' "$line"
              case $line in
              EXECUTE*) step=reset ;;
              *\\;) step=export ;;
              .*) echo '+---------+---------+---------+---------+---------+---------+---------+----'; continue ;;
              *) continue ;;
              esac
              echo $step >>steps
              if [ -e $step-fails ]; then echo ' *** Failure 3523 The user does not have access.'; exit 8; fi
              cat result
            done
            echo ' *** You are now logged off from the DBC.'
            echo ' *** RC (return code) = 0'
            """;

    private record Run(int status, String output) {}

    @TempDir
    Path folder;

    @BeforeEach
    void prepare() throws IOException {
        write("bteq", BTEQ, "rwx------");
        write("logon", ".LOGON dw/ampwatch,secret\n", "rw-------");
        String figures = "9,000 %s 8,500 0 7,000 0 10 0 ? 7,000 0 0 0 ? U DBC ? 1,000,000";
        Files.writeString(
                folder.resolve("result"),
                "\n *** Query completed. 2 rows found. 21 columns returned.\n *** Total elapsed time was 1 second.\n\n"
                        + line(
                                "CollectedAt",
                                "Vproc",
                                "DatabaseName",
                                "MaxPerm CurrentPerm PeakPerm PermSkew MaxSpool "
                                        + "CurrentSpool PeakSpool SpoolSkew MaxProfileSpool MaxTemp CurrentTemp PeakTemp "
                                        + "TempSkew MaxProfileTemp DBKind OwnerName ProfileName OwnerFreePerm")
                        + line("-".repeat(25), "-".repeat(6), "-".repeat(384), ("-".repeat(26) + " ").repeat(18))
                        + line("2026-05-01 09:30:00-04:00", "0", LONG_NAME, figures.replace("%s", "1,204"))
                        + line("2026-05-01 09:30:00-04:00", "1", LONG_NAME, figures.replace("%s", "8,000")));
    }

    private static String line(String time, String vproc, String name, String others) {
        return "%25s  %6s  %-384s".formatted(time, vproc, name)
                + Stream.of(others.split(" "))
                        .map(cell -> "  %26s".formatted(cell))
                        .collect(Collectors.joining())
                + "\n";
    }

    private void write(String name, String text, String permissions) throws IOException {
        Files.setPosixFilePermissions(
                Files.writeString(folder.resolve(name), text), PosixFilePermissions.fromString(permissions));
    }

    private Run run(String importer) throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(SCRIPT.toString(), "--reset-peaks", "logon", "sh", "-c", importer)
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().merge("PATH", folder.toString(), (path, first) -> first + ":" + path);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), output);
    }

    private Run run() throws IOException, InterruptedException {
        return run("cat >imported; echo import >>steps");
    }

    private List<String> steps() throws IOException {
        return Files.readAllLines(folder.resolve("steps"));
    }

    @Test
    void theWholeTranscriptIsImportedAndThenThePeaksAreReset() throws Exception {
        assertThat(run()).isEqualTo(new Run(0, ""));

        assertThat(steps()).containsExactly("export", "import", "reset");
        String transcript = Files.readString(folder.resolve("imported"));
        assertThat(transcript).contains("FROM DBC.DiskSpaceV s").doesNotContain("secret");
        assertThat(Exported.samples(transcript))
                .hasSize(3)
                .filteredOn(sample -> sample.getKind() == SpaceKind.PERM)
                .singleElement()
                .extracting(SpaceSample::getDatabase, SpaceSample::getSampledAt, SpaceSample::getUsedBytes)
                .containsExactly(LONG_NAME, Instant.parse("2026-05-01T13:30:00Z"), List.of(1204L, 8000L));
    }

    @Test
    void aFailedExportImportsNothingEvenAfterAGoodOne() throws Exception {
        run();
        Files.createFile(folder.resolve("export-fails"));

        Run failed = run();

        assertThat(failed.status()).isEqualTo(3);
        assertThat(failed.output()).contains("nothing was imported", "Failure 3523");
        assertThat(steps()).containsExactly("export", "import", "reset", "export");
    }

    @Test
    void aFailedResetIsReportedAfterTheImport() throws Exception {
        Files.createFile(folder.resolve("reset-fails"));

        assertThat(run().output()).contains("the import is done, but the peaks were not reset");
        assertThat(steps()).containsExactly("export", "import", "reset");
    }

    @Test
    void aFailedImportKeepsThePeaks() throws Exception {
        assertThat(run("exit 3").status()).isEqualTo(3);
        assertThat(steps()).containsExactly("export");
    }

    @Test
    void aRunDoesNotStartDuringAnother() throws Exception {
        assertThat(run("'" + SCRIPT + "' logon true").output()).contains("the previous run with logon has not ended");
        assertThat(steps()).containsExactly("export");
    }

    @Test
    void aLogonFileThatOthersCanReadIsRefused() throws Exception {
        write("logon", ".LOGON dw/ampwatch,secret\n", "rw-r-----");

        assertThat(run()).isEqualTo(new Run(3, "with-export: others have access to logon: chmod 600 it\n"));
    }
}
