package io.ampwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThresholdsTest {
    private static final String ROWS = """
            Vproc,DatabaseName,MaxPerm,CurrentPerm,MaxSpool,CurrentSpool
            0,DBC,100,75,100,0
            0,stg_a,100,92,100,92
            0,StgXa,100,92,100,0
            0,ROOM,200,0,100,0
            0,SYSLIB,0,0,0,0
            0,SystemFe,0,0,0,0
            0,SysAdmin,0,0,0,0
            0,Sys_Calendar,0,0,0,0
            """;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            []                                                                  | DBC.perm StgXa.perm stg_a.perm stg_a.spool
            [{nearPercent: 95}]                                                 | DBC.perm
            [{database: "*", ignore: true}]                                     | DBC.perm
            [{database: dbc, nearPercent: 80}, {kind: spool, ignore: true}]     | StgXa.perm stg_a.perm
            [{database: "STG_*", kind: perm, nearPercent: 95}]                  | DBC.perm StgXa.perm stg_a.spool
            [{database: "stg?a", ignore: true}, {kind: spool, ignore: false}]   | DBC.perm stg_a.spool
            [{database: "stg.a", ignore: true}, {system: other, ignore: true}]  | DBC.perm StgXa.perm stg_a.perm stg_a.spool
            [{nearPercent: 95, systemWarningPercent: 70}]                       | DBC.perm null.null
            [{systemWarningPercent: 70}, {system: "PR*", ignore: true}]         | ''
            """)
    void entriesMatchBySystemPatternAndKindAndLaterOnesWin(String thresholds, String firing, @TempDir Path folder)
            throws IOException {
        Path rows = Files.writeString(folder.resolve("rows"), ROWS);
        Path config = Files.writeString(folder.resolve("config"), "systems: [{name: prod}]\nthresholds: " + thresholds);
        StringWriter out = new StringWriter();
        Main.run(
                new PrintWriter(out),
                new PrintWriter(out),
                "check",
                rows.toString(),
                "--format=json",
                "--config=" + config);

        List<String> subjects = new ArrayList<>();
        new ObjectMapper()
                .readTree(out.toString())
                .get("alerts")
                .forEach(alert -> subjects.add(
                        alert.get("database").asText() + "." + alert.get("kind").asText()));
        assertThat(String.join(" ", subjects)).isEqualTo(firing);
    }
}
