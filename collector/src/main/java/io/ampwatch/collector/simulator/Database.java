package io.ampwatch.collector.simulator;

import static java.util.Objects.requireNonNull;

import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A simulated database or user in a {@link Hierarchy}, with its perm, spool and temp. */
public final class Database {
    private final String name;
    private final HolderKind kind;
    private final @Nullable Database owner;
    private final Map<SpaceKind, Space> spaces = new EnumMap<>(SpaceKind.class);
    private @Nullable String profile;

    Database(String name, HolderKind kind, @Nullable Database owner, int amps, int softLimitPercent) {
        this.name = name;
        this.kind = kind;
        this.owner = owner;
        for (SpaceKind each : SpaceKind.values()) {
            spaces.put(each, new Space(name, each, amps, softLimitPercent));
        }
    }

    public String name() {
        return name;
    }

    public HolderKind kind() {
        return kind;
    }

    /** The immediate owner. DBC owns itself, as DBC.DatabasesV has it. */
    public Database owner() {
        return owner == null ? this : owner;
    }

    public Space space(SpaceKind of) {
        return requireNonNull(spaces.get(of));
    }

    boolean isRoot() {
        return owner == null;
    }

    void join(String newProfile) {
        profile = newProfile;
    }

    SpaceSample sample(SpaceKind of, Instant at) {
        SpaceSample sample = space(of).sample(at);
        sample.setHolder(new Holder(
                kind, profile, owner().name, owner().space(SpaceKind.PERM).freeOnEveryAmp()));
        return sample;
    }
}
