package io.ampwatch.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** How figures are summed up and printed. */
final class Results {
    private Results() {}

    @SuppressWarnings("AnnotateFormatMethod")
    static void print(String name, String format, Object... values) {
        System.out.printf("  %-40s %s%n", name, String.format(Locale.ROOT, format, values));
    }

    static String spread(List<Long> millis) {
        return "median " + percentile(millis, 50) + " ms, slowest " + Collections.max(millis) + " ms, of "
                + millis.size();
    }

    /** Gives the percentile by nearest rank. */
    static <T extends Comparable<T>> T percentile(List<T> values, int percent) {
        return values.stream().sorted().toList().get((values.size() * percent + 99) / 100 - 1);
    }

    static long millisSince(long nanos) {
        return (System.nanoTime() - nanos) / 1_000_000;
    }

    static double cpuSeconds(Process process) {
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1000.0;
    }

    /** Adds up the series in a scrape whose lines start with this text. */
    static long sum(String metrics, String start) {
        return metrics.lines()
                .filter(line -> line.startsWith(start))
                .mapToLong(line -> (long) Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }

    /** A field of Linux's status of a process: VmRSS for its resident memory, or VmHWM for the peak of that. */
    static long mebibytes(Process process, String field) throws IOException {
        return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(line -> line.startsWith(field))
                .map(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024)
                .findFirst()
                .orElseThrow();
    }

    /** Counts the series in a scrape whose line holds this text. */
    static long series(String metrics, String text) {
        return metrics.lines()
                .filter(line -> !line.startsWith("#") && line.contains(text))
                .count();
    }
}
