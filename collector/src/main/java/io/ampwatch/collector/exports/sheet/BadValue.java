package io.ampwatch.collector.exports.sheet;

/** Says why a cell cannot be read, as in "is not a number". The row puts the place and the value in front. */
public final class BadValue extends RuntimeException {
    public BadValue(String problem) {
        super(problem, null, false, false);
    }
}
