package io.ampwatch.benchmarks;

import static io.ampwatch.benchmarks.Results.millisSince;
import static io.ampwatch.benchmarks.Results.percentile;
import static io.ampwatch.benchmarks.Results.print;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.ampwatch.collector.simulator.Warehouse;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.refusals.Refusal;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.utils.Utils;

/** How long the commands take over a long history in a 256 MB heap, beside DuckDB, which only groups the same rows. */
final class HistoryFiles {
    private static final String HEAP = "-Xmx256m";
    private static final int SPACES = 100;
    private static final int AMPS = 100;
    private static final int TRIES = 3;
    private static final int MANY_DATABASES = 100_000;

    private interface Work {
        void run() throws Exception;
    }

    private HistoryFiles() {}

    static void run(int rows) throws Exception {
        Path folder = Files.createTempDirectory("ampwatch-benchmark-");
        try {
            Path ordered = write(folder.resolve("ordered.csv"), rows);
            print("rows", "%,d in %d MB", rows, Files.size(ordered) / 1_000_000);
            double check = compare("in time order", ordered);
            compare("shuffled", shuffle(ordered, folder.resolve("shuffled.csv")));
            Path tenth = write(folder.resolve("tenth.csv"), rows / 10);
            print(
                    "check, over that of a tenth of the rows",
                    "%.1f times",
                    check / seconds(() -> command("check", tenth)));
            double imported = importing(ordered);
            print("import, until capacity shows them", "%.1f s: %.1f times check", imported, imported / check);
            Path wide = writeManySpaces(folder.resolve("wide.csv"));
            print("check on 300,000 spaces, in 256 MB", "%.1f s", seconds(() -> command("check", wide)));
        } finally {
            Utils.delete(folder.toFile());
        }
    }

    /** Gives the seconds of check. */
    private static double compare(String order, Path file) throws Exception {
        double peer = seconds(() -> group(file));
        double check = seconds(() -> command("check", file));
        double capacity = seconds(() -> command("capacity", file));
        print("DuckDB, " + order, "%.2f s", peer);
        print("  check", "%.1f s: %.1f times DuckDB", check, check / peer);
        print("  capacity", "%.1f s: %.1f times DuckDB", capacity, capacity / peer);
        return check;
    }

    private static double seconds(Work work) throws Exception {
        List<Long> millis = new ArrayList<>();
        for (int i = 0; i < TRIES; i++) {
            long start = System.nanoTime();
            work.run();
            millis.add(millisSince(start));
        }
        return percentile(millis, 50) / 1000.0;
    }

    private static void group(Path file) throws SQLException {
        String query = """
                SELECT count(*), max(used), max(hottest), max(peak), max(allowed) FROM (
                  SELECT sum(CurrentPerm) AS used, max(CurrentPerm) AS hottest, max(PeakPerm) AS peak, sum(MaxPerm) AS allowed
                  FROM read_csv(?) GROUP BY CollectedAt, DatabaseName)""";
        try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
                PreparedStatement statement = duckDb.prepareStatement(query)) {
            statement.setString(1, file.toString());
            try (ResultSet result = statement.executeQuery()) {
                if (!result.next() || result.getLong(1) == 0) {
                    throw new IllegalStateException("DuckDB has found no samples");
                }
            }
        }
    }

    private static void command(String name, Path file) throws IOException, InterruptedException {
        output(Processes.launcher(HEAP, name, file.toString()));
    }

    /** The service must give the very report that the file does. */
    private static double importing(Path file) throws Exception {
        String system = "--system=" + Rounds.SYSTEM;
        String report = output(Processes.launcher(HEAP, "capacity", "--format=csv", system, file.toString()));
        try (BrokerInstance service = BrokerInstance.withAllRoles("")) {
            long start = System.nanoTime();
            output(service.command("import", "--once", system, file.toString()));
            for (int tries = 0;
                    !output(service.command("capacity", "--format=csv")).equals(report);
                    tries++) {
                if (tries == 30) {
                    throw new IllegalStateException("The service's capacity differs from the file's");
                }
            }
            return millisSince(start) / 1000.0;
        }
    }

    private static String output(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() >= Refusal.EXIT_STATUS) {
            throw new IllegalStateException(new String(process.getErrorStream().readAllBytes(), UTF_8));
        }
        return output;
    }

    private static Path write(Path file, int rows) throws IOException {
        Rounds rounds = new Rounds(SPACES, AMPS);
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            out.println("CollectedAt,Vproc,DatabaseName,MaxPerm,CurrentPerm,PeakPerm");
            for (int round = 0; round < rows / SPACES / AMPS; round++) {
                rounds.next(event -> Warehouse.readings(event)
                        .forEach(amp -> out.println(amp.getSampledAt() + "," + amp.getVproc() + "," + amp.getDatabase()
                                + "," + amp.getQuotaBytes() + "," + amp.getUsedBytes() + "," + amp.getPeakBytes())));
            }
        }
        return file;
    }

    private static Path shuffle(Path file, Path shuffled) throws IOException {
        List<String> lines = Files.readAllLines(file);
        Collections.shuffle(lines.subList(1, lines.size()), new Random(1));
        return Files.write(shuffled, lines);
    }

    /** Each database has perm, spool and temp, on two AMPs. */
    private static Path writeManySpaces(Path file) throws IOException {
        Random random = new Random(1);
        try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(file))) {
            out.println("Vproc,DatabaseName,MaxPerm,CurrentPerm,MaxSpool,CurrentSpool,MaxTemp,CurrentTemp");
            for (int row = 0; row < 2 * MANY_DATABASES; row++) {
                out.print(row % 2 + ",DATABASE_" + row / 2);
                for (int kind = 0; kind < SpaceKind.values().length; kind++) {
                    out.print(",1000000000," + random.nextInt(100_000_000, 200_000_000));
                }
                out.println();
            }
        }
        return file;
    }
}
