package io.ampwatch.sink;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.RouteSettings;
import io.ampwatch.sink.routing.Routing;
import io.ampwatch.sink.routing.WindowSettings;
import io.ampwatch.transport.http.Http;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that the sink takes from the configuration.
 *
 * @param mayPage false for the spool and temp of those who are no batch users
 */
public record SinkSettings(
        List<ReceiverSettings> receivers,
        List<RouteSettings> routes,
        List<WindowSettings> maintenance,
        Digest digest,
        @Nullable Heartbeat heartbeat,
        Predicate<Alert> mayPage,
        ConsoleLinks links) {

    /** When the daily digest goes out. */
    public record Digest(String at, String timeZone) {
        public static final Digest DEFAULT = new Digest("08:00", "UTC");

        public Digest {
            at = requireNonNullElse(at, "08:00");
            timeZone = requireNonNullElse(timeZone, "UTC");
            BadSetting.clock("at", at);
            BadSetting.zone("timeZone", timeZone);
        }

        Instant lastDue(Instant now) {
            ZonedDateTime local = now.atZone(ZoneId.of(timeZone));
            return Stream.of(0, 1, 2)
                    .map(back -> local.toLocalDate()
                            .minusDays(back)
                            .atTime(BadSetting.clock("at", at))
                            .atZone(local.getZone())
                            .toInstant())
                    .filter(due -> !due.isAfter(now))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** A URL to call while all is well. */
    public record Heartbeat(String url, Integer intervalSeconds) {
        public Heartbeat {
            Http.checkUrl("url", BadSetting.required("url", url));
            intervalSeconds = BadSetting.within("intervalSeconds", requireNonNullElse(intervalSeconds, 60), 1, 86_400);
        }

        @Override
        public String toString() {
            return "heartbeat";
        }
    }

    Routing routing(ReceiverSettings receiver) {
        return new Routing(receiver, routes, mayPage);
    }
}
