package io.ampwatch.schemas.refusals;

/** A fault that is told in one line, which names the cause and holds no secret. Its subclass says what follows from it. */
public abstract class Refusal extends RuntimeException {
    /** Apart from 1 and 2, with which {@code check} reports a warning and a critical. */
    public static final int EXIT_STATUS = 3;

    protected Refusal(String message) {
        super(message, null, false, false);
    }

    /** The same fault in a file or an option, with its place put in front for the person who can mend it. */
    public BadUsage at(String place) {
        return new BadUsage(place + ": " + getMessage());
    }
}
