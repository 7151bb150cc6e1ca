package io.ampwatch.sink.receivers;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/** Why a message may not have arrived. The text is logged and stored, so it holds no secret, not even the URL. */
public final class NotAccepted extends Exception {
    public enum Kind {
        /** The fault may pass, so the message is retried. */
        MAY_PASS,
        /** The receiver takes nothing from this sender. */
        REFUSED,
        /** It does not take this content, but may take a part of it. */
        REFUSED_CONTENT
    }

    private final Kind kind;
    private final Duration retryAfter;

    public NotAccepted(String reason, Kind kind, Duration retryAfter) {
        super(reason, null, false, false);
        this.kind = kind;
        this.retryAfter = retryAfter;
    }

    public NotAccepted(String reason, Kind kind) {
        this(reason, kind, Duration.ZERO);
    }

    public Kind kind() {
        return kind;
    }

    public boolean mayPass() {
        return kind == Kind.MAY_PASS;
    }

    /** How long the receiver asks to be left alone. */
    public Duration retryAfter() {
        return retryAfter;
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}
