package io.ampwatch.sink;

import io.ampwatch.schemas.BadSetting;
import io.ampwatch.schemas.Http;
import java.net.URI;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One entry of {@code receivers}. The ledger knows a receiver by its name, so a renamed one starts afresh. */
public record ReceiverSettings(
        String name, Type type, @Nullable String url) {
    public static final ReceiverSettings DEFAULT = new ReceiverSettings("log", Type.LOG, null);

    public enum Type {
        LOG,
        WEBHOOK
    }

    public ReceiverSettings {
        BadSetting.required("type", type);
        if (!BadSetting.required("name", name).matches("[^\\p{Cc}]{1,64}")) {
            throw new BadSetting("name", "must be 1 to 64 characters on one line");
        }
        if (type == Type.WEBHOOK) {
            Http.checkUrl("url", BadSetting.required("url", url));
        } else if (url != null) {
            throw new BadSetting("url", "belongs to a webhook only");
        }
    }

    Receiver open() {
        return switch (type) {
            case LOG -> new LogReceiver();
            case WEBHOOK -> new WebhookReceiver(URI.create(Objects.requireNonNull(url)), WebhookReceiver.TIMEOUT);
        };
    }

    /** Without the URL, which may be a secret. */
    @Override
    public String toString() {
        return name;
    }
}
