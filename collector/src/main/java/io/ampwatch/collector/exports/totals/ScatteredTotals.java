package io.ampwatch.collector.exports.totals;

import static java.util.function.Predicate.not;

import io.ampwatch.collector.exports.sheet.Columns;
import io.ampwatch.collector.exports.sheet.DataPatterns;
import io.ampwatch.collector.exports.sheet.FileLine;
import io.ampwatch.collector.exports.sheet.Row;
import io.ampwatch.collector.exports.sheet.Sheet;
import io.ampwatch.collector.exports.sheet.TotalLabels;
import io.ampwatch.collector.exports.sort.DiskSort;
import io.ampwatch.collector.exports.values.Figure;
import io.ampwatch.collector.exports.values.Numbers;
import io.ampwatch.schemas.names.Names;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.BinaryEncoder;

/**
 * Checks totals that may stand anywhere in their sheet. Each is about the rows that agree with it in the columns that
 * it has a value in. A sort on disk brings those rows and the total together.
 */
final class ScatteredTotals {
    private static final List<String> GROUPING = Columns.union(Columns.KEYS, List.of(Columns.LOG_TIME), Columns.HOLDER);

    /** A row as a member of one group, or a total of that group. The text of a row shows its exact repeats. */
    private record Entry(String group, boolean isTotal, String text, TotalRow content) {
        static final Comparator<Entry> ROWS_THEN_TOTALS =
                Comparator.comparing(Entry::group).thenComparing(Entry::isTotal).thenComparing(Entry::text);
    }

    private final Sheet sheet;
    private final Numbers numbers;
    private final BitSet lines;
    private final Set<String> namesLikeLabels = new HashSet<>();

    ScatteredTotals(Sheet sheet, Numbers numbers, BitSet lines) {
        this.sheet = sheet;
        this.numbers = numbers;
        this.lines = lines;
    }

    void check(Path scratch) throws IOException {
        Set<List<String>> groupings = new HashSet<>();
        try (DiskSort<Entry> sort = new DiskSort<>(new Codec(sheet.name()), Entry.ROWS_THEN_TOTALS, scratch)) {
            forEachRow(
                    not(Row::isTotal),
                    row -> GROUPING.stream()
                            .map(row::cell)
                            .filter(TotalLabels::isLabel)
                            .forEach(name -> namesLikeLabels.add(Names.fold(name))));
            forEachRow(row -> lines.get(row.line()), total -> {
                List<String> grouping = GROUPING.stream()
                        .filter(column -> !value(total, column).isEmpty())
                        .toList();
                groupings.add(grouping);
                sort.add(new Entry(group(total, grouping), true, "", TotalRow.of(total, numbers)));
            });
            forEachRow(not(Row::isTotal), row -> {
                TotalRow content = new TotalRow(numbers.figures(row), false, "", row.place());
                String text = String.join("\t", row.cells());
                groupings.forEach(grouping -> sort.add(new Entry(group(row, grouping), false, text, content)));
            });
            compare(sort.sorted());
        }
    }

    private static void compare(Iterator<Entry> sorted) {
        Aggregates rows = new Aggregates();
        Entry previous = null;
        while (sorted.hasNext()) {
            Entry entry = sorted.next();
            if (previous != null && !previous.group().equals(entry.group())) {
                rows = new Aggregates();
            }
            if (entry.isTotal() && !entry.content().matches(rows)) {
                throw entry.content().refusal(rows);
            }
            if (!entry.isTotal() && (previous == null || Entry.ROWS_THEN_TOTALS.compare(previous, entry) != 0)) {
                rows.add(entry.content().figures());
            }
            previous = entry;
        }
    }

    private void forEachRow(Predicate<Row> wanted, Consumer<Row> action) {
        try (Stream<Row> rows = sheet.rows()) {
            rows.filter(wanted).forEach(action);
        }
    }

    private String group(Row row, List<String> grouping) {
        return grouping.stream()
                .map(column -> GROUPING.indexOf(column) + "=" + value(row, column))
                .collect(Collectors.joining("\t"));
    }

    /** Empty where the row stands for every value. A database may really be called Total, and then that is no label. */
    private String value(Row row, String column) {
        String cell = row.cell(column);
        if (DataPatterns.isNull(cell)) {
            return "";
        }
        String name = Names.fold(cell);
        return !row.isTotal() || namesLikeLabels.contains(name)
                ? name
                : TotalLabels.subject(name).orElse(name);
    }

    private record Codec(String file) implements DiskSort.Codec<Entry> {
        @Override
        public void write(Entry entry, BinaryEncoder out) throws IOException {
            out.writeString(entry.group());
            out.writeBoolean(entry.isTotal());
            out.writeString(entry.text());
            TotalRow content = entry.content();
            out.writeInt(content.figures().size());
            for (Figure figure : content.figures()) {
                out.writeInt(Columns.NUMBERS.indexOf(figure.column()));
                out.writeDouble(figure.value());
                out.writeDouble(figure.slack());
            }
            out.writeBoolean(content.mustAddUp());
            out.writeString(content.lacks());
            out.writeLong(content.place().line());
        }

        @Override
        public Entry read(BinaryDecoder in) throws IOException {
            String group = in.readString();
            boolean isTotal = in.readBoolean();
            String text = in.readString();
            List<Figure> figures = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                figures.add(new Figure(Columns.NUMBERS.get(in.readInt()), in.readDouble(), in.readDouble()));
            }
            return new Entry(
                    group,
                    isTotal,
                    text,
                    new TotalRow(figures, in.readBoolean(), in.readString(), new FileLine(file, in.readLong())));
        }

        @Override
        public int bytes(Entry entry) {
            return 320
                    + 2 * (entry.group().length() + entry.text().length())
                    + 48 * entry.content().figures().size();
        }
    }
}
