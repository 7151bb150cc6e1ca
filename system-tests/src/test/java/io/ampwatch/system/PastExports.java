package io.ampwatch.system;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.stream.IntStream;

/** On the system "past", GROWING gains 10 GB a day, and ETL ran out of spool five hours ago and was given more. */
final class PastExports {
    private PastExports() {}

    static void addTo(ConsoleFixture fixture) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.HOURS);
        StringBuilder spaces =
                new StringBuilder("CollectedAt,Vproc,DatabaseName,MaxPerm,CurrentPerm,MaxSpool,CurrentSpool\n");
        StringBuilder tables = new StringBuilder("CollectedAt,Vproc,DatabaseName,TableName,CurrentPerm\n");
        for (int hours : IntStream.concat(IntStream.range(0, 40).map(day -> 24 * (40 - day)), IntStream.of(6, 5, 4, 3))
                .toArray()) {
            Instant at = now.minus(Duration.ofHours(hours));
            long perm = 500_000_000_000L - 10_000_000_000L * hours / 24;
            spaces.append("%s,0,GROWING,1e12,%d,0,0%n".formatted(at, perm))
                    .append("%s,0,ETL,0,0,%s,%s%n".formatted(at, hours < 5 ? "2e9" : "1e9", hours == 5 ? "1e9" : "0"));
            tables.append("%s,0,GROWING,FACTS,%d%n".formatted(at, perm));
        }
        fixture.add("past", spaces);
        fixture.add("past", tables);
        fixture.add(
                "past",
                "StartTime,UserName,SessionID,ErrorCode\n" + now.minus(Duration.ofMinutes(290)) + ",ETL,77,2646\n");
    }
}
