package io.ampwatch.system;

import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** On the system "default", one of 2,000 AMPs is full. The names look like markup and formulas, and must stay text. */
final class HotAmpExports {
    static final String NAME = "<script>alert(1)</script>*";

    private HotAmpExports() {}

    static void addTo(ConsoleFixture fixture) {
        fixture.add(
                "default",
                IntStream.range(0, 2000)
                        .mapToObj(amp -> amp + "," + NAME + ",1e10," + (amp == 1234 ? "1e10" : "1e9") + "\n")
                        .collect(Collectors.joining("", "Vproc,DatabaseName,MaxPerm,CurrentPerm\n", "")));
        fixture.add("default", """
                Vproc,DatabaseName,TableName,CurrentPerm,RowCount,LastCollectTimeStamp
                0,HR,=<img src=x>,1e9,?,?
                1,HR,=<img src=x>,0,?,?
                0,%1$s,CULPRIT,2000,?,?
                1,%1$s,CULPRIT,1000,?,?
                """.formatted(NAME));
    }
}
