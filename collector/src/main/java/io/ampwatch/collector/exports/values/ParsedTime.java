package io.ampwatch.collector.exports.values;

import java.time.Instant;

/** What a written time may mean. The two differ only for a local time in the hour that repeats as summer time ends. */
record ParsedTime(Instant earlier, Instant later) {
    boolean repeats() {
        return !earlier.equals(later);
    }
}
