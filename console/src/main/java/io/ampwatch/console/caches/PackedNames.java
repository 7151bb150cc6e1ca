package io.ampwatch.console.caches;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Maps names to short texts in about a third of a HashMap's memory, and searches the names quickly. Its entries are the
 * lines of a few strings, each a line feed, the name, a tab and the text. No name holds a control character.
 */
final class PackedNames {
    /** A change copies one bucket, which stays short enough even for 100,000 names. */
    private static final int BUCKETS = 64;

    private final String[] buckets = new String[BUCKETS];
    private int size;

    PackedNames() {
        Arrays.fill(buckets, "");
    }

    synchronized int size() {
        return size;
    }

    synchronized Optional<String> get(String name) {
        String bucket = buckets[bucketOf(name)];
        int line = bucket.indexOf(lineStart(name));
        return line < 0
                ? Optional.empty()
                : Optional.of(bucket.substring(bucket.indexOf('\t', line) + 1, lineEnd(bucket, line)));
    }

    /** Null removes the name. */
    synchronized void put(String name, @Nullable String text) {
        int index = bucketOf(name);
        String bucket = buckets[index];
        int line = bucket.indexOf(lineStart(name));
        if (line >= 0) {
            bucket = bucket.substring(0, line) + bucket.substring(lineEnd(bucket, line));
            size--;
        }
        if (text != null) {
            bucket += lineStart(name) + text;
            size++;
        }
        buckets[index] = bucket;
    }

    List<String> startingWith(String start) {
        return containing('\n' + start);
    }

    /** In no order. */
    synchronized List<String> containing(String part) {
        List<String> names = new ArrayList<>();
        for (String bucket : buckets) {
            for (int at = bucket.indexOf(part); at >= 0; at = bucket.indexOf(part, lineEnd(bucket, at))) {
                int line = bucket.lastIndexOf('\n', at);
                int tab = bucket.indexOf('\t', line);
                // Otherwise the part was found in the text.
                if (at + part.length() <= tab) {
                    names.add(bucket.substring(line + 1, tab));
                }
            }
        }
        return names;
    }

    private static int bucketOf(String name) {
        return Math.floorMod(name.hashCode(), BUCKETS);
    }

    private static String lineStart(String name) {
        return '\n' + name + '\t';
    }

    private static int lineEnd(String bucket, int within) {
        int next = bucket.indexOf('\n', within + 1);
        return next < 0 ? bucket.length() : next;
    }
}
