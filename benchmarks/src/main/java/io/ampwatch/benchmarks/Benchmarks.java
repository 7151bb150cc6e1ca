package io.ampwatch.benchmarks;

import io.ampwatch.schemas.contract.TableContract;
import io.ampwatch.schemas.refusals.Refusal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Runs the named parts, or all. docs/performance.md gives the method of each. */
public final class Benchmarks {
    private static final List<String> PARTS = List.of("cost", "latency", "files", "soak", "history", "tables", "fleet");

    private Benchmarks() {}

    public static void main(String[] args) throws Exception {
        List<String> asked = args.length == 0 ? PARTS : List.of(args);
        if (!asked.stream()
                .allMatch(part ->
                        PARTS.contains(part) || part.matches("(files|soak|history|tables|fleet)=[1-9]\\d{0,7}"))) {
            System.err.println(
                    "usage: benchmarks/run [cost] [latency] [files[=ROWS]] [soak[=ROUNDS]] [history[=SPACES]]"
                            + " [tables[=COUNT]] [fleet[=SPACES]] [faults[=COUNT]]");
            System.exit(Refusal.EXIT_STATUS);
        }
        for (String part : asked) {
            String[] words = part.split("=", -1);
            Optional<Integer> size =
                    Stream.of(words).skip(1).map(Integer::valueOf).findFirst();
            System.out.println("\n" + words[0]);
            switch (words[0]) {
                case "cost" -> CostPerReading.run();
                case "latency" -> Latency.run();
                case "files" -> HistoryFiles.run(size.orElse(10_000_000));
                case "soak" -> Soak.run(size.orElse(1000));
                case "history" -> StoredYear.run(size.orElse(10_000));
                case "fleet" -> Fleet.run(size.orElse(4000));
                default -> TableRound.run(size.orElse(TableContract.MAX_TABLES));
            }
        }
    }
}
