package io.ampwatch.sink.reconcile;

import io.ampwatch.schemas.avro.Alert;
import java.time.Instant;

/** An alert that is routed to the receiver, or that the ledger still lists for it. Its times are steady ones. */
final class TrackedAlert {
    /** Its latest record, as this receiver sees it. */
    Alert alert;

    /** False while it is known only from the ledger, so that nothing says whether it still fires. */
    boolean hasRecord;

    boolean routed;
    boolean silenced;
    boolean acknowledged;

    /** When its latest change arrived. */
    Instant changedAt;

    /** The same, or the later time at which a silence or a burst stopped holding that change back. */
    Instant owedSince;

    /** Since when its entry in the ledger has had its status. */
    Instant sentAt;

    /** Whether its entry is part of a message that is on its way. */
    boolean inFlight;

    TrackedAlert(Alert alert, Instant since) {
        this.alert = alert;
        changedAt = since;
        owedSince = since;
        sentAt = since;
    }
}
