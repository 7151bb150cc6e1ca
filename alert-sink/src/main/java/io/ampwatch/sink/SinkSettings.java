package io.ampwatch.sink;

import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.sink.digest.DigestSettings;
import io.ampwatch.sink.heartbeat.HeartbeatSettings;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.RouteSettings;
import io.ampwatch.sink.routing.WindowSettings;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that the sink takes from the configuration.
 *
 * @param mayPage whether an alert may wake someone
 */
public record SinkSettings(
        List<ReceiverSettings> receivers,
        List<RouteSettings> routes,
        List<WindowSettings> maintenance,
        DigestSettings digest,
        @Nullable HeartbeatSettings heartbeat,
        Predicate<Alert> mayPage,
        ConsoleLinks links) {}
