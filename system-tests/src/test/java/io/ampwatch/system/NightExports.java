package io.ampwatch.system;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The system "night" has a live feed, 4 AMPs, and a space for each way in which an alert wakes a DBA. */
final class NightExports {
    private static final long GB = 1_000_000_000L;
    private static final int AMPS = 4;

    private NightExports() {}

    static void addTo(ConsoleFixture fixture) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        StringBuilder rows = new StringBuilder(
                "CollectedAt,Vproc,DatabaseName,MaxPerm,CurrentPerm,MaxSpool,CurrentSpool,PeakSpool\n");
        for (int step = 0; step <= 11; step++) {
            Instant at = now.minus(Duration.ofMinutes(22 - 2 * step));
            rows.append(perm(at, "EDW_PROD_CUSTOMER_STAGE_LOADING", 10, 1, 1, 4 + 0.4 * step, 1));
        }
        rows.append(spool(now.minusSeconds(120), "EDW_PROD_BATCH_USER_PEAKED", 10, 0, 2, 2))
                .append(spool(now, "EDW_PROD_BATCH_USER_PEAKED", 10, 0, 2, 9.9))
                .append(spool(now.minusSeconds(600), "EDW_PROD_BATCH_USER_ABORTED", 10, 0, 0.1, 0.1))
                .append(spool(now, "EDW_PROD_BATCH_USER_ABORTED", 10, 0, 0.1, 0.1))
                .append(perm(now, "RESTORED", 0, 0.01, 0.01, 0.01, 0.01))
                .append(perm(now.minus(Duration.ofHours(6)), "LEFT_BEHIND", 1, 0.5, 0.5, 0.5, 0.5))
                .append(perm(now, "DBC", 10, 8.8, 8.8, 8.8, 8.8))
                // This fills the disks of AMP 1, well within its own limit.
                .append(spool(now, "ANALYST", 100, 1, 10, 10));
        // With these the export is whole, so that the system's disks are judged.
        for (String standard : List.of("SYSLIB", "SystemFe", "SysAdmin", "Crashdumps")) {
            rows.append(perm(now, standard, 0.1, 0, 0, 0, 0));
        }
        fixture.add("night", rows);
        fixture.add(
                "night",
                "StartTime,UserName,SessionID,ErrorCode\n%s,EDW_PROD_BATCH_USER_ABORTED,78,2646\n"
                        .formatted(now.minusSeconds(300)));
        fixture.expectEveryHour("night");
    }

    private static String perm(Instant at, String database, double limitGb, double... usedGb) {
        return IntStream.range(0, AMPS)
                .mapToObj(amp ->
                        "%s,%d,%s,%d,%d,0,0,0%n".formatted(at, amp, database, bytes(limitGb), bytes(usedGb[amp])))
                .collect(Collectors.joining());
    }

    /** One AMP holds all of the spool. The peak is that of the last AMP. */
    private static String spool(Instant at, String user, double limitGb, int holder, double usedGb, double peakGb) {
        return IntStream.range(0, AMPS)
                .mapToObj(amp -> {
                    long used = amp == holder ? bytes(usedGb) : 0;
                    long peak = amp == AMPS - 1 ? bytes(peakGb) : used;
                    return "%s,%d,%s,0,0,%d,%d,%d%n".formatted(at, amp, user, bytes(limitGb), used, peak);
                })
                .collect(Collectors.joining());
    }

    private static long bytes(double gigabytes) {
        return Math.round(gigabytes * GB);
    }
}
