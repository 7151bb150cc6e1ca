package io.ampwatch.collector.exports.sheet;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one line, as they are written. Most are plain numbers, which become text only if that is asked for, and
 * most others repeat the cell above, whose text they share.
 */
final class Cells extends AbstractList<String> implements RandomAccess {
    static final long NOT_PLAIN = -1;

    private final long line;
    private @Nullable String[] texts;
    private long[] numbers;
    private int size;
    private int length;

    private Cells(long line, int expected) {
        this.line = line;
        texts = new String[expected];
        numbers = new long[expected];
    }

    @Override
    public String get(int index) {
        String text = texts[Objects.checkIndex(index, size)];
        return text == null ? Long.toString(numbers[index]) : text;
    }

    @Override
    public int size() {
        return size;
    }

    /** The value of a cell of nothing but digits, without a leading zero; else {@link #NOT_PLAIN}. */
    long number(int index) {
        return index < size ? numbers[index] : NOT_PLAIN;
    }

    long line() {
        return line;
    }

    /** In characters, with the separators. */
    int length() {
        return length;
    }

    private void append(@Nullable String text, long number, int characters) {
        if (size == texts.length) {
            texts = Arrays.copyOf(texts, 2 * size);
            numbers = Arrays.copyOf(numbers, 2 * size);
        }
        texts[size] = text;
        numbers[size++] = number;
        length += characters + 1;
    }

    /** Makes cells of what the CSV parser finds. */
    static final class Maker extends AbstractBaseCsvCallbackHandler<Cells> {
        private final char[][] charactersAbove;
        private final String[] textsAbove;
        private Cells cells = new Cells(0, 1);

        Maker(int columns) {
            charactersAbove = new char[columns][0];
            textsAbove = new String[columns];
            Arrays.fill(textsAbove, "");
        }

        @Override
        protected void handleBegin(long line) {
            cells = new Cells(line, textsAbove.length);
        }

        @Override
        protected void handleField(int column, char[] buffer, int offset, int length, boolean quoted) {
            if (cells.length + length > Lines.LONGEST) {
                throw new CsvParseException("line " + cells.line + " does not end");
            }
            long number = plainNumber(buffer, offset, length);
            cells.append(number == NOT_PLAIN ? text(column, buffer, offset, length) : null, number, length);
        }

        @Override
        protected Cells buildRecord() {
            return cells;
        }

        private String text(int column, char[] buffer, int offset, int length) {
            if (column >= textsAbove.length) {
                return new String(buffer, offset, length);
            }
            char[] above = charactersAbove[column];
            if (!Arrays.equals(above, 0, above.length, buffer, offset, offset + length)) {
                charactersAbove[column] = Arrays.copyOfRange(buffer, offset, offset + length);
                textsAbove[column] = new String(buffer, offset, length);
            }
            return textsAbove[column];
        }

        private static long plainNumber(char[] buffer, int offset, int length) {
            if (length == 0 || length > DataPatterns.LONGEST_PLAIN || (length > 1 && buffer[offset] == '0')) {
                return NOT_PLAIN;
            }
            long number = 0;
            for (int i = offset; i < offset + length; i++) {
                if (buffer[i] < '0' || buffer[i] > '9') {
                    return NOT_PLAIN;
                }
                number = 10 * number + (buffer[i] - '0');
            }
            return number;
        }
    }
}
