package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.names.Names;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who is a user, with which profile and owner. Space is watched without it, so a failure only leaves it as it was. */
final class Holders {
    private static final Logger LOG = LoggerFactory.getLogger(Holders.class);
    private static final Duration REFRESH = Duration.ofMinutes(30);

    private interface Read {
        void from(Link link) throws SQLException;
    }

    private final String system;
    private final Map<String, Long> freePerm = new HashMap<>();
    private final Set<String> warnedOf = new HashSet<>();
    private Map<String, Holder> byName = Map.of();

    /** The value is empty for a name that is listed without a profile. */
    private Map<String, Optional<String>> profiles = Map.of();

    private Instant due = Instant.MIN;

    Holders(String system) {
        this.system = system;
    }

    void refresh(Instant at, Link link) {
        if (at.isBefore(due)) {
            return;
        }
        // These need different rights, so one may work without the other.
        attempt("owners", this::readOwners, link);
        attempt("profiles", this::readProfiles, link);
        due = at.plus(REFRESH);
    }

    void readOwners(Link link) throws SQLException {
        Map<String, Holder> read = new HashMap<>();
        link.read(
                Query.OWNERS,
                row -> read.put(
                        Names.fold(row.text("DatabaseName")),
                        new Holder(
                                row.text("DBKind").equals("U") ? HolderKind.USER : HolderKind.DATABASE,
                                null,
                                row.textOrNull("OwnerName"),
                                null)));
        byName = read;
    }

    void readProfiles(Link link) throws SQLException {
        Map<String, Optional<String>> read = new HashMap<>();
        link.read(
                Query.PROFILES,
                row -> read.put(
                        Names.fold(row.text("DatabaseName")), Optional.ofNullable(row.textOrNull("ProfileName"))));
        profiles = read;
    }

    /** The folded names of all users. */
    List<String> users() {
        return byName.keySet().stream().filter(this::mayBeUser).toList();
    }

    /** Whether the source of profiles lists this user, with a profile or without. */
    boolean knowsProfileOf(String user) {
        return profiles.containsKey(Names.fold(user));
    }

    void noteFreePerm(String database, long bytes) {
        freePerm.put(Names.fold(database), bytes);
    }

    /** Only a user can hold spool or temp. */
    boolean mayBeUser(String database) {
        Holder holder = byName.get(Names.fold(database));
        return holder == null || holder.getKind() == HolderKind.USER;
    }

    @Nullable
    Holder of(String database) {
        Holder holder = byName.get(Names.fold(database));
        if (holder == null) {
            return null;
        }
        String owner = holder.getOwner();
        return new Holder(
                holder.getKind(),
                profiles.getOrDefault(Names.fold(database), Optional.empty()).orElse(null),
                owner,
                owner == null ? null : freePerm.get(Names.fold(owner)));
    }

    private void attempt(String what, Read read, Link link) {
        try {
            read.from(link);
        } catch (SQLException e) {
            if (!Thread.currentThread().isInterrupted() && warnedOf.add(what)) {
                LOG.warn("Remedies for {} will have to guess {}: {}.", system, what, link.describe(e));
            }
        }
    }
}
