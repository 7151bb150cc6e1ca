package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.exports.sort.DiskSort;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Brings the rows of each sample together, and the samples into the order of time, database and kind. Rows are packed by
 * sample before they are sorted, so a file in any usual order leaves the sort little to do.
 */
public final class SampleSort implements Closeable {
    /** The sort holds a pack from each of its files in memory, so none may grow without end, as repeated rows would make it. */
    private static final int LARGEST_PACK_BYTES = 100_000;

    private final DiskSort<PackedRows> sort;
    private final Map<SpaceRow.Shared, PackedRows> open = new LinkedHashMap<>();
    private long openBytes;
    private long size;

    /** The files are named as in the rows' places. */
    public SampleSort(List<String> files, Path scratch) {
        sort = new DiskSort<>(new PackedRows.Codec(files), PackedRows.BY_SAMPLE, scratch);
    }

    public void add(SpaceRow row) {
        SpaceRow.Shared shared = row.shared();
        PackedRows rows = open.get(shared);
        if (rows == null) {
            rows = new PackedRows(row);
            open.put(shared, rows);
        } else {
            openBytes -= rows.bytes();
            rows.add(row);
        }
        size++;
        if (rows.bytes() > LARGEST_PACK_BYTES) {
            sort.add(rows);
            open.remove(shared);
        } else {
            openBytes += rows.bytes();
        }
        if (openBytes > DiskSort.MEMORY_BYTES) {
            sort.addRun(List.copyOf(open.values()));
            open.clear();
            openBytes = 0;
        }
    }

    /** The number of rows. */
    public long size() {
        return size;
    }

    /** Ends the adding of rows, and hands them over sample by sample. */
    public void drainTo(SpaceRounds rounds) {
        open.values().forEach(sort::add);
        open.clear();
        PackedRows previous = null;
        for (Iterator<PackedRows> sorted = sort.sorted(); sorted.hasNext(); ) {
            PackedRows next = sorted.next();
            if (previous != null && PackedRows.BY_SAMPLE.compare(previous, next) != 0) {
                rounds.endSample();
            }
            next.forEach(rounds::add);
            previous = next;
        }
        rounds.finish();
    }

    @Override
    public void close() throws IOException {
        sort.close();
    }
}
