package io.ampwatch.sink.receivers;

import java.time.Duration;

/**
 * How a kind of receiver takes messages.
 *
 * @param mostAlerts that one message can stand for
 * @param gap the vendor's shortest time between two messages
 * @param readByPeople whether messages are worth holding back a moment, so that a burst makes fewer
 */
public record Style(int mostAlerts, Duration gap, boolean readByPeople, Keeps keeps) {
    /** What the receiver remembers of a firing alert. */
    public enum Keeps {
        NOTHING,
        /** An incident, which pages once and stays until it is resolved. */
        INCIDENT,
        /** A set of labels, which expires unless it is sent again and again. */
        LABELS
    }

    static Style of(ReceiverSettings.Type type) {
        return switch (type) {
            case LOG -> new Style(1, Duration.ZERO, false, Keeps.NOTHING);
            case WEBHOOK -> new Style(500, Duration.ZERO, false, Keeps.NOTHING);
            case ALERTMANAGER -> new Style(200, Duration.ZERO, false, Keeps.LABELS);
            case PAGERDUTY -> new Style(Integer.MAX_VALUE, Duration.ofMillis(500), false, Keeps.INCIDENT);
            case SLACK, EMAIL -> new Style(Integer.MAX_VALUE, Duration.ofSeconds(1), true, Keeps.NOTHING);
            case TEAMS -> new Style(Integer.MAX_VALUE, Duration.ofMillis(250), true, Keeps.NOTHING);
        };
    }
}
