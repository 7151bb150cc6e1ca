package io.ampwatch.collector.exports;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads values that two conventions spell differently, such as 1.500 or 01/02/2026. Where a value fits both, the
 * rest of its file decides; where that cannot, the value is refused.
 */
final class Spelling<T> {
    /** A convention gives nothing for a text that does not fit it. */
    interface Convention<T> extends Function<String, Optional<T>> {}

    private final Sheet sheet;
    private final List<String> columns;
    private final List<Convention<T>> conventions;
    private final String ambiguous;
    private @Nullable List<Convention<T>> fittingTheFile;

    Spelling(Sheet sheet, List<String> columns, List<Convention<T>> conventions, String ambiguous) {
        this.sheet = sheet;
        this.columns = columns;
        this.conventions = conventions;
        this.ambiguous = ambiguous;
    }

    Optional<T> read(String text) {
        List<T> meanings = meanings(conventions, text);
        if (meanings.size() > 1) {
            meanings = meanings(fittingTheFile(), text);
            if (meanings.size() != 1) {
                throw new BadValue(ambiguous);
            }
        }
        return meanings.stream().findFirst();
    }

    private List<T> meanings(List<Convention<T>> candidates, String text) {
        return candidates.stream()
                .flatMap(convention -> convention.apply(text).stream())
                .distinct()
                .toList();
    }

    private List<Convention<T>> fittingTheFile() {
        if (fittingTheFile == null) {
            fittingTheFile = conventions.stream().filter(this::fitsTheFile).toList();
        }
        return fittingTheFile;
    }

    /** A cell that fits no convention says nothing here: it is refused when its turn comes. */
    private boolean fitsTheFile(Convention<T> convention) {
        try (Stream<Sheet.Row> rows = sheet.rows()) {
            return rows.flatMap(row -> columns.stream().map(row::text))
                    .allMatch(text -> convention.apply(text).isPresent()
                            || meanings(conventions, text).isEmpty());
        }
    }
}
