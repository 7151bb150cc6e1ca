package io.ampwatch.schemas.refusals;

/** Kafka did not take some telemetry. The round or the import that sent it fails, and may be repeated. */
public final class SendFailure extends Refusal {
    public SendFailure(String message) {
        super(message);
    }
}
