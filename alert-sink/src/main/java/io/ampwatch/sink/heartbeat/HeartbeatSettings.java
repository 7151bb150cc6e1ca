package io.ampwatch.sink.heartbeat;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.sink.receivers.Secret;

/** The {@code heartbeat} part of the configuration: a URL to call while all is well. */
public record HeartbeatSettings(Secret url, Integer intervalSeconds) {
    public HeartbeatSettings {
        Secret.checkUrl(url);
        intervalSeconds = BadSetting.within("intervalSeconds", requireNonNullElse(intervalSeconds, 60), 1, 86_400);
    }
}
