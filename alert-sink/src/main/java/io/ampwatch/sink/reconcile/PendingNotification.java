package io.ampwatch.sink.reconcile;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Occasion;
import java.time.Instant;

/**
 * One alert as the receiver should be sent it.
 *
 * @param urgent whether a page for a critical waits on it
 * @param since when its latest change arrived
 */
record PendingNotification(Alert alert, Occasion occasion, boolean urgent, Instant since) {}
