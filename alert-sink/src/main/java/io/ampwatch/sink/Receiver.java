package io.ampwatch.sink;

import io.ampwatch.schemas.avro.Alert;

/** A place that alerts go to. It only renders and sends: the {@link Reconciler} decides what, when and how often. */
interface Receiver {
    /** Why a message may not have arrived. The text is logged, so it holds no secret, not even the URL. */
    final class NotAccepted extends Exception {
        NotAccepted(String reason) {
            super(reason, null, false, false);
        }
    }

    /** Returns once the message is accepted. A repeat of a message has the same id. */
    void send(String messageId, Alert alert) throws NotAccepted, InterruptedException;
}
