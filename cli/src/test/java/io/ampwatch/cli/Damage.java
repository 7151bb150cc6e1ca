package io.ampwatch.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Seeded ways to spoil an input. */
final class Damage {
    private static final List<String> WORDS = List.of(
            "",
            " ",
            "\n",
            "\r",
            "\t",
            ",",
            ";",
            "|",
            "\"",
            "'",
            "-",
            "?",
            ".",
            "*",
            "0",
            "-1",
            "99999",
            "1e999999999",
            "1e-999999999",
            "9223372036854775807",
            "NaN",
            "null",
            "true",
            "\0",
            "\uFEFF",
            "\u001b",
            "\uD83D\uDE00",
            "9999-12-31 23:59:60",
            "+999999999-01-01",
            "31/02/26",
            "[",
            "{",
            "}",
            "[]",
            "{}",
            "[[a]]",
            ": ",
            "- ",
            "&a ",
            "*a",
            "!!binary ",
            "? ",
            "---\n",
            "${",
            "${SECRET}",
            "${NONE}",
            "%s",
            "\\",
            "/",
            "~",
            " *** Query completed. 99999999999 rows found. 0 columns returned.\n");

    /** Avro's forms of -1, 0, a billion, the largest int and long, and the smallest long. */
    private static final List<String> NUMBERS =
            List.of("01", "00", "80a8d6b907", "feffffff0f", "feffffffffffffffff01", "ffffffffffffffffff01");

    private static final int LARGE_BYTES = 24 << 20;

    private final Random random;

    Damage(long seed) {
        random = new Random(seed);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean oneIn(int chances) {
        return random.nextInt(chances) == 0;
    }

    byte[] text(byte[] good) {
        if (oneIn(150)) {
            int at = random.nextInt(good.length);
            return splice(
                    good,
                    at,
                    at,
                    oneOf(List.of("9", "a", " ", ",", "[", "\"", "\n", "- "))
                            .repeat(LARGE_BYTES / 2)
                            .getBytes(UTF_8));
        }
        if (oneIn(2)) {
            String text = new String(good, UTF_8);
            MatchResult word =
                    oneOf(Pattern.compile("[\\w.]+").matcher(text).results().toList());
            return (text.substring(0, word.start()) + oneOf(WORDS) + text.substring(word.end())).getBytes(UTF_8);
        }
        return spoil(good, () -> oneOf(WORDS).repeat(oneIn(10) ? 5000 : 1).getBytes(UTF_8));
    }

    byte[] binary(byte[] good) {
        return oneIn(4) ? good : spoil(good, () -> HexFormat.of().parseHex(oneOf(NUMBERS)));
    }

    private byte[] spoil(byte[] good, Supplier<byte[]> tokens) {
        byte[] bytes = good;
        do {
            int from = random.nextInt(bytes.length + 1);
            int to = Math.min(bytes.length, from + random.nextInt(oneIn(4) ? 100 : 7));
            bytes = switch (random.nextInt(8)) {
                case 0 -> Arrays.copyOf(bytes, from);
                case 1 -> splice(bytes, from, to, new byte[0]);
                case 2 -> splice(bytes, from, from, Arrays.copyOfRange(bytes, from, to));
                case 3, 4 ->
                    splice(bytes, from, Math.min(bytes.length, from + 1), new byte[] {(byte) random.nextInt()});
                default -> splice(bytes, from, to, tokens.get());
            };
        } while (oneIn(3));
        return bytes;
    }

    private static byte[] splice(byte[] bytes, int from, int to, byte[] middle) {
        return ByteBuffer.allocate(bytes.length - (to - from) + middle.length)
                .put(bytes, 0, from)
                .put(middle)
                .put(bytes, to, bytes.length - to)
                .array();
    }
}
