package io.ampwatch.schemas.refusals;

/** A command cannot go on with its options, files, configuration or surroundings. It ends with an error. */
public class BadUsage extends Refusal {
    public BadUsage(String message) {
        super(message);
    }
}
