package io.ampwatch.collector.exports;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;

/** An export with random rows, totals and looks, as BTEQ or a spreadsheet would write it. */
final class GeneratedReport {
    enum TotalsCheck {
        NONE,
        WITH,
        WITH_BY,
        WITH_BY_AND_WITH,
        ROLLUP,
        CUBE,
        SPREADSHEET
    }

    private static final List<String> NAMES = List.of(
            "SALES", "hr", "Total", "Sales Total", "Max", ".LOGOFF", "*** Staging", "Données été", "two  gaps", "2024");
    private static final List<String> TITLES = List.of("Sum(CurrentPerm)", "Total:", "Bytes in use", "*** Used", "");
    private static final long LIMIT = 90_000_000_000L;

    /** The bytes in use on each AMP, by database. */
    final Map<String, List<Long>> used = new LinkedHashMap<>();

    final TotalsCheck totals;

    private final Random random;
    private final boolean delimited;
    private final boolean nameFirst;
    private final boolean dashes;
    private final boolean sumsLimits;
    private final String separator;
    private final String title;
    private final List<String> lines = new ArrayList<>();
    private final Map<String, List<String>> cellsOfRows = new LinkedHashMap<>();
    private int summaries;

    GeneratedReport(long seed) {
        random = new Random(seed);
        totals = oneOf(List.of(TotalsCheck.values()));
        delimited = totals == TotalsCheck.SPREADSHEET || (!totals.name().startsWith("WITH") && random.nextBoolean());
        separator = delimited ? oneOf(List.of(";", "\t", "|")) : oneOf(List.of("  ", "  ", "|"));
        nameFirst = random.nextBoolean();
        dashes = random.nextInt(5) > 0;
        sumsLimits = random.nextBoolean();
        title = dashes ? oneOf(TITLES) : TITLES.get(0);
        List<String> names = new ArrayList<>(NAMES);
        if (!dashes) {
            names.remove("two  gaps");
        }
        Collections.shuffle(names, random);
        int amps = 2 + random.nextInt(4);
        for (String name : names.subList(0, 1 + random.nextInt(4))) {
            used.put(name, random.longs(amps, 1_000_000_000, LIMIT).boxed().toList());
        }
        writeRows(amps);
        frame();
    }

    String text() {
        return String.join("\n", lines) + "\n";
    }

    @Override
    public String toString() {
        return text();
    }

    String withoutOneRow() {
        return text().replace(oneOf(List.copyOf(cellsOfRows.keySet())) + "\n", "");
    }

    String withOneRowChanged() {
        String row = oneOf(List.copyOf(cellsOfRows.keySet()));
        List<String> cells = cellsOfRows.get(row);
        long changed = Long.parseLong(cells.get(2).replace(",", "")) + oneOf(List.of(-1, 1, 512, 1_000_000_000));
        return text().replace(row, line(cells.get(0), cells.get(1), number(changed), cells.get(3)));
    }

    /** Puts a line that BTEQ or an editor might add at a random place. */
    String withStrayLine() {
        List<String> strayed = new ArrayList<>(lines);
        strayed.add(
                random.nextInt(lines.size() + 1),
                oneOf(List.of(
                        " *** Growing Buffer to 65473",
                        "+---------+---------+---------+----",
                        ".LOGOFF",
                        "------  ------",
                        "-----------------",
                        "A heading\n---------",
                        "\f26/06/01        Space        Page    2",
                        " *** Query completed. No rows found.",
                        " *** Query completed. One row found. One column returned.",
                        line("Vproc", "DatabaseName", "CurrentPerm", "MaxPerm"))));
        return String.join("\n", strayed) + "\n";
    }

    private void writeRows(int amps) {
        List<String> anywhere = new ArrayList<>();
        String none = delimited ? oneOf(List.of("", "?", "NULL")) : "?";
        used.forEach((name, bytes) -> {
            for (int amp = 0; amp < amps; amp++) {
                List<String> cells = List.of("" + amp, name, number(bytes.get(amp)), number(LIMIT));
                lines.add(line(cells.get(0), name, cells.get(2), cells.get(3)));
                cellsOfRows.put(lines.get(lines.size() - 1), cells);
            }
            long sum = bytes.stream().mapToLong(Long::longValue).sum();
            switch (totals) {
                case WITH_BY, WITH_BY_AND_WITH -> summary(sum, amps);
                case ROLLUP, CUBE -> anywhere.add(line(none, name, number(sum), number(amps * LIMIT)));
                case SPREADSHEET -> lines.add(line("", name + " Total", number(sum), ""));
                default -> {}
            }
        });
        long all = used.values().stream()
                .flatMap(List::stream)
                .mapToLong(Long::longValue)
                .sum();
        switch (totals) {
            case WITH, WITH_BY_AND_WITH -> summary(all, cellsOfRows.size());
            case ROLLUP, CUBE -> anywhere.add(line(none, none, number(all), number(cellsOfRows.size() * LIMIT)));
            case SPREADSHEET -> lines.add(line("", "Grand Total", number(all), ""));
            default -> {}
        }
        LongStream.range(0, totals == TotalsCheck.CUBE ? amps : 0).forEach(amp -> {
            long sum = used.values().stream()
                    .mapToLong(bytes -> bytes.get((int) amp))
                    .sum();
            anywhere.add(line("" + amp, none, number(sum), number(used.size() * LIMIT)));
        });
        anywhere.forEach(total -> lines.add(random.nextInt(lines.size() + 1), total));
    }

    private void summary(long bytes, int rows) {
        String gap = " ".repeat(separator.length());
        int keyWidth = 6 + separator.length() + 20;
        if (dashes) {
            lines.add(" ".repeat(keyWidth) + gap + "-".repeat(22) + (sumsLimits ? gap + "-".repeat(22) : ""));
        }
        lines.add(pad(title, keyWidth)
                + gap
                + pad(number(bytes), 22)
                + (sumsLimits ? gap + pad(number(rows * LIMIT), 22) : ""));
        lines.add("");
        summaries++;
    }

    /** Adds the titles, and to a report perhaps its status lines, which may or may not count the totals. */
    private void frame() {
        long rows = summaries == 0 ? lines.size() : cellsOfRows.size() + (random.nextBoolean() ? summaries : 0);
        if (!delimited && dashes) {
            lines.add(0, line("-".repeat(6), "-".repeat(20), "-".repeat(22), "-".repeat(22)));
        }
        boolean aggregated = random.nextBoolean();
        lines.add(0, line("Vproc", "DatabaseName", aggregated ? "Sum(CurrentPerm)" : "CurrentPerm", "MaxPerm"));
        if (!delimited && (random.nextBoolean() || (!dashes && separator.equals("|")))) {
            lines.add(0, " *** Query completed. " + rows + " rows found. 4 columns returned.\n");
            lines.add(0, "SELECT Vproc, DatabaseName, CurrentPerm, MaxPerm\nFROM DBC.DiskSpaceV ORDER BY 2, 1, 3;");
            lines.add("+---------+---------+---------+----\n.QUIT\n *** RC (return code) = 0");
        }
    }

    private String line(String vproc, String name, String current, String max) {
        List<String> cells = new ArrayList<>(List.of(pad(vproc, 6), pad(name, -20), pad(current, 22), pad(max, 22)));
        if (nameFirst) {
            Collections.swap(cells, 0, 1);
        }
        return cells.stream().map(cell -> delimited ? cell.strip() : cell).collect(Collectors.joining(separator));
    }

    private static String pad(String text, int width) {
        String blanks = " ".repeat(Math.abs(width) - text.length());
        return width < 0 ? text + blanks : blanks + text;
    }

    private static String number(long value) {
        return String.format(Locale.US, "%,d", value);
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
