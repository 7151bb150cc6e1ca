package io.ampwatch.console.caches;

import io.ampwatch.schemas.alerts.Rewording;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The alerts that fire, each in its latest words. Only a change adds or removes one. Any thread may use it. */
public final class FiringAlerts {
    private final LatestValues<Alert> changes = new LatestValues<>(alert -> alert.getState() == AlertState.FIRING);
    private final LatestValues<Alert> wordings = new LatestValues<>(any -> true);

    public Stream<Alert> all() {
        return changes.all().map(this::reworded);
    }

    public Optional<Alert> get(String id) {
        return changes.get(id).map(this::reworded);
    }

    void putChange(String id, @Nullable Alert alert) {
        changes.put(id, alert);
    }

    void putWording(String id, @Nullable Alert wording) {
        wordings.put(id, wording);
    }

    private Alert reworded(Alert alert) {
        return Rewording.apply(alert, wordings.get(alert.getId()).orElse(null));
    }
}
