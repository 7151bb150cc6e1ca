package io.ampwatch.collector.exports;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** When the newest files were written whose rows have no time. Such rows are dated now, so only this shows how old they are. */
public final class FileAges {
    private @Nullable Instant spaces;
    private @Nullable Instant tables;

    /** Null if all rows of spaces have a time. */
    public @Nullable Instant spacesWrittenAt() {
        return spaces;
    }

    /** Likewise. */
    public @Nullable Instant tablesWrittenAt() {
        return tables;
    }

    void add(Instant writtenAt, boolean ofSpaces, boolean ofTables) {
        spaces = ofSpaces ? later(spaces, writtenAt) : spaces;
        tables = ofTables ? later(tables, writtenAt) : tables;
    }

    private static Instant later(@Nullable Instant known, Instant time) {
        return known != null && known.isAfter(time) ? known : time;
    }
}
