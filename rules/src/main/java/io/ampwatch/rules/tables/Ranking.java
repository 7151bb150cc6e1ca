package io.ampwatch.rules.tables;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.schemas.avro.IndexEntry;
import io.ampwatch.schemas.names.Names;
import java.util.HexFormat;
import java.util.List;

/** Items in a store, highest rank first, so that the top few of a million are found without reading the rest. */
public record Ranking(Store<IndexEntry> store, String prefix) {
    /** The keys of a system's tables that have an alert, by impact. */
    public static String offenders(String system) {
        return Names.systemKey(system) + "impact/";
    }

    /** The keys of those that all-AMP sampling would help, by size. */
    static String helped(String system) {
        return Names.systemKey(system) + "helped/";
    }

    /** The keys of those with a sample that is yet to expire, by minus its time. */
    static String expiries(String system) {
        return Names.systemKey(system) + "expiry/";
    }

    /** The colocation names in a peer group, by their number of tables. */
    static String colocations(String peerGroup) {
        return "/" + peerGroup + "/";
    }

    List<IndexEntry> top(int count) {
        return store.first(prefix, count);
    }

    /** Starting at a known rank saves stepping over all that was removed before it. */
    List<IndexEntry> from(long rank, int count) {
        return store.range(prefix, key(new IndexEntry(rank, "")), count);
    }

    void add(IndexEntry entry) {
        store.put(key(entry), entry);
    }

    void remove(IndexEntry entry) {
        store.delete(key(entry));
    }

    /** For a ranking by count. The count is kept a second time under the item alone, where it can be found. */
    void count(String item, int more) {
        String byItem = "/count" + prefix + item;
        IndexEntry before = requireNonNullElse(store.get(byItem), new IndexEntry(0L, item));
        IndexEntry after = new IndexEntry(before.getRank() + more, item);
        remove(before);
        if (after.getRank() == 0) {
            store.delete(byItem);
        } else {
            store.put(byItem, after);
            add(after);
        }
    }

    private String key(IndexEntry entry) {
        return prefix + HexFormat.of().toHexDigits(Long.MAX_VALUE - entry.getRank()) + entry.getItem();
    }
}
