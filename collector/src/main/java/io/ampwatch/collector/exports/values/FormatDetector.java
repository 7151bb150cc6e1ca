package io.ampwatch.collector.exports.values;

import io.ampwatch.collector.exports.sheet.BadValue;
import io.ampwatch.collector.exports.sheet.Sheet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads values that mean different things in different formats, such as 1.500 or 01/02/2026. Where a value fits several
 * formats, the rest of its file decides; where that cannot, the value is refused.
 */
final class FormatDetector<T> {
    /** A format gives nothing for a text that does not fit it. */
    interface Format<T> extends Function<String, Optional<T>> {}

    private final Sheet sheet;
    private final List<String> columns;
    private final List<Format<T>> formats;
    private final UnaryOperator<List<Format<T>>> plausible;
    private final UnaryOperator<String> ambiguous;
    private @Nullable List<Format<T>> fittingTheFile;

    /**
     * @param plausible narrows down the formats, where several fit the whole file
     * @param ambiguous words the refusal of a value that the file does not settle
     */
    FormatDetector(
            Sheet sheet,
            List<String> columns,
            List<Format<T>> formats,
            UnaryOperator<List<Format<T>>> plausible,
            UnaryOperator<String> ambiguous) {
        this.sheet = sheet;
        this.columns = columns;
        this.formats = formats;
        this.plausible = plausible;
        this.ambiguous = ambiguous;
    }

    Optional<T> read(String text) {
        List<T> meanings = meanings(formats, text);
        if (meanings.size() > 1) {
            meanings = meanings(fittingTheFile(), text);
            if (meanings.size() != 1) {
                throw new BadValue(ambiguous.apply(text));
            }
        }
        return meanings.stream().findFirst();
    }

    private List<T> meanings(List<Format<T>> candidates, String text) {
        return candidates.stream()
                .flatMap(format -> format.apply(text).stream())
                .distinct()
                .toList();
    }

    private List<Format<T>> fittingTheFile() {
        if (fittingTheFile == null) {
            List<Format<T>> fitting = formats.stream().filter(this::fitsTheFile).toList();
            fittingTheFile = fitting.size() > 1 ? plausible.apply(fitting) : fitting;
        }
        return fittingTheFile;
    }

    /** A cell that fits no format is ignored here, and refused when its row is read. */
    private boolean fitsTheFile(Format<T> format) {
        try (Stream<String> texts = sheet.values(columns)) {
            return texts.allMatch(text ->
                    format.apply(text).isPresent() || meanings(formats, text).isEmpty());
        }
    }
}
