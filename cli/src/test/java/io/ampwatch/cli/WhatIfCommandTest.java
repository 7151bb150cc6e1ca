package io.ampwatch.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WhatIfCommandTest {
    private final StringWriter output = new StringWriter();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --amps 4                   | 2 | CRITICAL +A +perm +60% +120% +60%
            --amps 4 --unmoved         | 2 | The rest is for unmoved tables: 1 critical
            --amps 4 --moved           | 0 | ok +A +perm +60% +120% +60%
            --amps 1                   | 0 | FILL THEN
            --amps 1 --unmoved         | 3 | tables cannot stay on 2 AMPs
            --amps 4 --moved --unmoved | 3 | not both
            --moved                    | 3 | --moved needs --amps
            """)
    void theWorseOfMovedAndUnmovedDecidesUnlessOneIsPicked(String options, int status, String pattern)
            throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.csv"), "Vproc,DatabaseName,MaxPerm,CurrentPerm\n0,A,100,60\n1,A,100,60\n");
        PrintWriter both = new PrintWriter(output);

        assertThat(Main.run(both, both, ("what-if\t" + file + '\t' + options.replace(' ', '\t')).split("\t", -1)))
                .isEqualTo(status);
        assertThat(output.toString()).containsPattern(pattern);
    }
}
