package io.ampwatch.sink;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Severity;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Shows that a receiver can be reached, by firing a made-up alert there and resolving it. */
public final class TestAlert {
    private TestAlert() {}

    /** Gives why the receiver did not accept it, if it did not. */
    public static Optional<String> send(ReceiverSettings settings) throws InterruptedException {
        Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Alert alert = new Alert(
                Names.id("test", now.toString()),
                "test",
                AlertState.FIRING,
                Severity.CRITICAL,
                now,
                now,
                now,
                "AmpWatch",
                null,
                null,
                null,
                List.of("test"),
                Cause.UNKNOWN,
                "This is a test from 'ampwatch doctor'. Nothing is wrong.",
                "",
                "");
        Receiver receiver = settings.open();
        try {
            receiver.send(alert.getId(), alert);
            alert.setState(AlertState.RESOLVED);
            receiver.send(Names.id(alert.getId()), alert);
            return Optional.empty();
        } catch (Receiver.NotAccepted e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
