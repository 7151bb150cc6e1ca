package io.ampwatch.sink.receivers;

import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.Refusal;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Shows that a receiver can be reached, by firing a made-up alert there and resolving it. */
public final class TestAlert {
    private TestAlert() {}

    /** Gives why the receiver did not accept it, if it did not. */
    public static Optional<String> send(ReceiverSettings settings, ConsoleLinks links) throws InterruptedException {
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
                links.runbook(),
                0L,
                false);
        try {
            Receiver receiver = settings.open(links);
            for (AlertState state : List.of(AlertState.FIRING, AlertState.RESOLVED)) {
                alert.setState(state);
                receiver.send(Message.of(
                        Names.id(alert.getId(), state.name()), Occasion.NEWS, List.of(alert), 1, Instant.now()));
                Thread.sleep(settings.traits().gap().toMillis());
            }
            return Optional.empty();
        } catch (NotAccepted | Refusal e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
