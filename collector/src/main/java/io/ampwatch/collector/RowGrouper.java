package io.ampwatch.collector;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gathers rows that come ordered by a key, and hands each group on when the next begins. */
public final class RowGrouper<T> {
    private final Consumer<T> whole;
    private String key = "";
    private @Nullable T open;
    private int count;

    public RowGrouper(Consumer<T> whole) {
        this.whole = whole;
    }

    /** Gives the group of this key, which is a fresh one if the key has changed. */
    public T of(String rowKey, Supplier<T> fresh) {
        if (open == null || !rowKey.equals(key)) {
            end();
            key = rowKey;
            open = fresh.get();
        }
        return open;
    }

    /** Hands on the last group, and gives the number of all. */
    public int end() {
        if (open != null) {
            whole.accept(open);
            open = null;
            count++;
        }
        return count;
    }
}
