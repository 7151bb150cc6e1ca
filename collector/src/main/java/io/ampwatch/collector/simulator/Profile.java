package io.ampwatch.collector.simulator;

import io.ampwatch.schemas.avro.SpaceKind;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** A simulated profile. Each limit that it sets replaces that of all its members. */
public final class Profile {
    private final String name;
    private final Database creator;
    private final Map<SpaceKind, Long> limits = new EnumMap<>(SpaceKind.class);
    private final List<Database> members = new ArrayList<>();

    Profile(String name, Database creator) {
        this.name = name;
        this.creator = creator;
    }

    /** Sets its spool or temp, without the checks of a statement. 0 sets no limit. */
    public Profile limit(SpaceKind kind, long bytes) {
        limits.put(kind, bytes);
        members.forEach(member -> member.space(kind).limitByProfile(bytes));
        return this;
    }

    public Profile add(Database user) {
        members.add(user);
        user.join(name);
        limits.forEach((kind, bytes) -> user.space(kind).limitByProfile(bytes));
        return this;
    }

    long limitBytes(SpaceKind kind) {
        return limits.getOrDefault(kind, 0L);
    }

    Database creator() {
        return creator;
    }
}
