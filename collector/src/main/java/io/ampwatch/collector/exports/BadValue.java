package io.ampwatch.collector.exports;

/** Why a cell cannot be read, worded to follow its value. The row adds the place. */
final class BadValue extends RuntimeException {
    BadValue(String problem) {
        super(problem, null, false, false);
    }
}
