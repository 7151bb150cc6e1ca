package io.ampwatch.rules;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What an alert is about, a space or a whole system, as seen at one time, completely or not. */
record Subject(
        String system, @Nullable String database, @Nullable SpaceKind kind, Instant at, boolean complete) {
    static Subject of(SpaceStatus space) {
        return new Subject(
                space.getSystem(),
                space.getDatabase(),
                space.getKind(),
                space.getSampledAt(),
                space.getMissingAmps() == 0);
    }

    static Subject of(String system, Instant at) {
        return new Subject(system, null, null, at, true);
    }

    String key() {
        return database == null || kind == null ? Names.fold(system) : Names.spaceKey(system, database, kind);
    }

    String title() {
        return database == null || kind == null
                ? "System " + system
                : database + " " + Names.label(kind) + " on " + system;
    }
}
