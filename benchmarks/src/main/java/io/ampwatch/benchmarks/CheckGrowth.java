package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.millisSince;
import static io.ampwatch.benchmarks.Results.print;

import io.ampwatch.collector.simulator.Warehouse;
import io.ampwatch.schemas.refusals.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** How the time of {@code check} grows with a history's rows, in a 256 MB heap. */
final class CheckGrowth {
    private static final int SPACES = 100;
    private static final int AMPS = 100;

    private CheckGrowth() {}

    static void run() throws Exception {
        long million = millis(1_000_000);
        print("ten times the rows", "%.1f times the time", (double) millis(10_000_000) / million);
    }

    private static long millis(int rows) throws Exception {
        Path file = Files.createTempFile("ampwatch-benchmark-", ".csv");
        try {
            write(file, rows);
            ProcessBuilder check = RunningService.launcher("-Xmx256m", "check", file.toString())
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .redirectError(ProcessBuilder.Redirect.INHERIT);
            long start = System.nanoTime();
            if (check.start().waitFor() >= Refusal.EXIT_STATUS) {
                throw new IllegalStateException("check has failed");
            }
            long millis = millisSince(start);
            print(String.format(Locale.ROOT, "%,d rows in a 256 MB heap", rows), "%.1f s", millis / 1000.0);
            return millis;
        } finally {
            Files.delete(file);
        }
    }

    private static void write(Path file, int rows) throws IOException {
        Rounds rounds = new Rounds(SPACES, AMPS);
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            out.println("CollectedAt,Vproc,DatabaseName,MaxPerm,CurrentPerm,PeakPerm");
            for (int round = 0; round < rows / SPACES / AMPS; round++) {
                rounds.next(event -> Warehouse.readings(event)
                        .forEach(amp -> out.println(amp.getSampledAt() + "," + amp.getVproc() + "," + amp.getDatabase()
                                + "," + amp.getQuotaBytes() + "," + amp.getUsedBytes() + "," + amp.getPeakBytes())));
            }
        }
    }
}
