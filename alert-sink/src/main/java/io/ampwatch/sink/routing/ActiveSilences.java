package io.ampwatch.sink.routing;

import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Silence;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The silences and the maintenance windows. Thread-safe. */
public final class ActiveSilences {
    private record Mute(AlertMatcher match, Predicate<Instant> inForce) {}

    private final List<Mute> windows;
    private final Map<String, Mute> silences = new ConcurrentHashMap<>();

    public ActiveSilences(List<WindowSettings> maintenance) {
        windows = maintenance.stream()
                .map(window -> new Mute(new AlertMatcher(window.matchers()), window::isOpen))
                .toList();
    }

    /** Replaces the silence with its id. */
    public void put(Silence silence) {
        silences.put(
                silence.getId(),
                new Mute(
                        new AlertMatcher(silence.getMatchers()),
                        now -> !now.isBefore(silence.getStartsAt()) && now.isBefore(silence.getEndsAt())));
    }

    /** Tests whether an alert is silenced at that time. */
    public Predicate<Alert> at(Instant now) {
        List<AlertMatcher> inForce = Stream.concat(windows.stream(), silences.values().stream())
                .filter(mute -> mute.inForce().test(now))
                .map(Mute::match)
                .toList();
        return alert -> inForce.stream().anyMatch(match -> match.test(alert));
    }
}
