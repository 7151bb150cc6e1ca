package io.ampwatch.schemas.refusals;

/** A record that cannot be decoded or breaks its contract. It is the only fault that makes a dead letter. */
public final class BadRecord extends Refusal {
    public BadRecord(String message) {
        super(message);
    }
}
