package io.ampwatch.collector.exports;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads values that several conventions spell differently, such as 1.500 or 01/02/2026. Where a value fits more than one, the
 * rest of its file decides; where that cannot, the value is refused.
 */
final class Spelling<T> {
    /** A convention gives nothing for a text that does not fit it. */
    interface Convention<T> extends Function<String, Optional<T>> {}

    private final Sheet sheet;
    private final List<String> columns;
    private final List<Convention<T>> conventions;
    private final UnaryOperator<List<Convention<T>>> believable;
    private final UnaryOperator<String> ambiguous;
    private @Nullable List<Convention<T>> fittingTheFile;

    /**
     * @param believable narrows down the conventions, where several fit the whole file
     * @param ambiguous words the refusal of a value that the file does not settle
     */
    Spelling(
            Sheet sheet,
            List<String> columns,
            List<Convention<T>> conventions,
            UnaryOperator<List<Convention<T>>> believable,
            UnaryOperator<String> ambiguous) {
        this.sheet = sheet;
        this.columns = columns;
        this.conventions = conventions;
        this.believable = believable;
        this.ambiguous = ambiguous;
    }

    Optional<T> read(String text) {
        List<T> meanings = meanings(conventions, text);
        if (meanings.size() > 1) {
            meanings = meanings(fittingTheFile(), text);
            if (meanings.size() != 1) {
                throw new BadValue(ambiguous.apply(text));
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
            List<Convention<T>> fitting =
                    conventions.stream().filter(this::fitsTheFile).toList();
            fittingTheFile = fitting.size() > 1 ? believable.apply(fitting) : fitting;
        }
        return fittingTheFile;
    }

    /** A cell that fits no convention says nothing here: it is refused when its turn comes. */
    private boolean fitsTheFile(Convention<T> convention) {
        try (Stream<String> texts = sheet.values(columns)) {
            return texts.allMatch(text -> convention.apply(text).isPresent()
                    || meanings(conventions, text).isEmpty());
        }
    }
}
