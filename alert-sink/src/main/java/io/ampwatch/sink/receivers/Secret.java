package io.ampwatch.sink.receivers;

import com.fasterxml.jackson.annotation.JsonCreator;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.transport.http.Http;
import org.jspecify.annotations.Nullable;

/** A key, a password or a URL from the configuration. A record that holds one can be printed without showing it. */
public record Secret(String value) {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Secret {}

    /** Checks the setting {@code url}. */
    public static void checkUrl(@Nullable Secret url) {
        Http.checkUrl("url", BadSetting.required("url", url).value());
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
