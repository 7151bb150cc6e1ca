package io.ampwatch.collector.exports.sheet;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import java.util.AbstractList;
import java.util.Arrays;
import java.util.Objects;
import java.util.RandomAccess;

/**
 * The cells of one line, as they are written. Most are plain numbers, which become text only if that is asked for, and
 * most others repeat the cell above. A line in which all of those do shares its texts with the line above.
 */
final class Cells extends AbstractList<String> implements RandomAccess {
    static final long NOT_PLAIN = -1;

    private final long line;

    /** Only the places of cells that are no plain numbers count. */
    private String[] texts;

    private long[] numbers;
    private int size;
    private int length;

    private Cells(long line, String[] textsAbove) {
        this.line = line;
        texts = textsAbove;
        numbers = new long[textsAbove.length];
    }

    @Override
    public String get(int index) {
        long number = numbers[Objects.checkIndex(index, size)];
        return number == NOT_PLAIN ? texts[index] : Long.toString(number);
    }

    @Override
    public int size() {
        return size;
    }

    /** The value of a cell of nothing but digits, without a leading zero; else {@link #NOT_PLAIN}. */
    long number(int index) {
        return index < size ? numbers[index] : NOT_PLAIN;
    }

    /** False where either line ends before that cell. */
    boolean repeats(Cells other, int index) {
        return index < size
                && index < other.size
                && numbers[index] == other.numbers[index]
                && (numbers[index] != NOT_PLAIN || texts[index].equals(other.texts[index]));
    }

    long line() {
        return line;
    }

    /** In characters, with the separators. */
    int length() {
        return length;
    }

    /** Makes cells of what the CSV parser finds. */
    static final class Maker extends AbstractBaseCsvCallbackHandler<Cells> {
        private final char[][] charactersAbove;
        private String[] textsAbove;
        private Cells cells;
        private boolean sharesTexts;

        Maker(int columns) {
            charactersAbove = new char[columns][0];
            textsAbove = new String[columns];
            Arrays.fill(textsAbove, "");
            cells = new Cells(0, textsAbove);
        }

        @Override
        protected void handleBegin(long line) {
            cells = new Cells(line, textsAbove);
            sharesTexts = true;
        }

        @Override
        protected void handleField(int column, char[] buffer, int offset, int length, boolean quoted) {
            if (cells.length + length > Lines.LONGEST) {
                throw new CsvParseException("line " + cells.line + " does not end");
            }
            if (column == cells.numbers.length) {
                cells.numbers = Arrays.copyOf(cells.numbers, 2 * column);
                cells.texts = Arrays.copyOf(cells.texts, 2 * column);
                sharesTexts = false;
            }
            long number = plainNumber(buffer, offset, length);
            cells.numbers[cells.size++] = number;
            cells.length += length + 1;
            if (number == NOT_PLAIN && !isAbove(column, buffer, offset, length)) {
                setText(column, Arrays.copyOfRange(buffer, offset, offset + length));
            }
        }

        @Override
        protected Cells buildRecord() {
            return cells;
        }

        private boolean isAbove(int column, char[] buffer, int offset, int length) {
            return column < charactersAbove.length
                    && Arrays.equals(
                            charactersAbove[column],
                            0,
                            charactersAbove[column].length,
                            buffer,
                            offset,
                            offset + length);
        }

        private void setText(int column, char[] characters) {
            if (sharesTexts) {
                textsAbove = textsAbove.clone();
                cells.texts = textsAbove;
                sharesTexts = false;
            }
            cells.texts[column] = new String(characters);
            if (column < charactersAbove.length) {
                charactersAbove[column] = characters;
            }
        }

        private static long plainNumber(char[] buffer, int offset, int length) {
            if (length == 0 || length > DataPatterns.LONGEST_PLAIN || (length > 1 && buffer[offset] == '0')) {
                return NOT_PLAIN;
            }
            long number = 0;
            for (int i = offset; i < offset + length; i++) {
                char digit = (char) (buffer[i] - '0');
                if (digit > 9) {
                    return NOT_PLAIN;
                }
                number = 10 * number + digit;
            }
            return number;
        }
    }
}
