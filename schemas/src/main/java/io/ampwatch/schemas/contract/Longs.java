package io.ampwatch.schemas.contract;

import java.util.AbstractList;
import java.util.List;
import java.util.RandomAccess;

/** A figure for each AMP, unboxed. It is a list only because Avro's records want one. */
public final class Longs extends AbstractList<Long> implements RandomAccess {
    private final long[] values;

    /** The array must not change afterwards. */
    public Longs(long[] values) {
        this.values = values;
    }

    /** For reading only, since it may be the list's own. */
    public static long[] of(List<Long> list) {
        return list instanceof Longs longs
                ? longs.values
                : list.stream().mapToLong(Long::longValue).toArray();
    }

    @Override
    public Long get(int index) {
        return values[index];
    }

    @Override
    public int size() {
        return values.length;
    }
}
