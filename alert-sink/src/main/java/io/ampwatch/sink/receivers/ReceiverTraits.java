package io.ampwatch.sink.receivers;

import io.ampwatch.sink.policy.DeliveryPolicy;
import java.time.Duration;

/**
 * How a type of receiver takes messages.
 *
 * @param mostAlerts the most alerts that one message can stand for
 * @param gap the vendor's shortest time between two messages
 * @param readByPeople whether messages are worth holding back a moment, so that a burst makes fewer of them
 */
public record ReceiverTraits(int mostAlerts, Duration gap, boolean readByPeople, DeliveryPolicy policy) {
    /** For a chat or a mailbox, where a message lists some of its alerts and counts the rest. */
    static ReceiverTraits forPeople(Duration gap) {
        return new ReceiverTraits(Integer.MAX_VALUE, gap, true, DeliveryPolicy.MESSAGES);
    }
}
