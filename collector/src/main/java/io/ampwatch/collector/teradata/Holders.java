package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who is a user, with which profile and owner. Space is watched without it, so a failure only leaves it as it was. */
final class Holders {
    private static final Logger LOG = LoggerFactory.getLogger(Holders.class);
    private static final Duration REFRESH = Duration.ofMinutes(30);

    private final String system;
    private final Map<String, Long> freePerm = new HashMap<>();
    private Map<String, Holder> byName = Map.of();
    private Instant due = Instant.MIN;
    private boolean warned;

    Holders(String system) {
        this.system = system;
    }

    void refresh(Instant at, Link link) {
        if (at.isBefore(due)) {
            return;
        }
        try {
            read(link);
        } catch (SQLException e) {
            if (!warned) {
                LOG.warn("Remedies for {} will have to guess owners and profiles: {}.", system, link.describe(e));
            }
            warned = true;
        }
        due = at.plus(REFRESH);
    }

    void read(Link link) throws SQLException {
        Map<String, Holder> read = new HashMap<>();
        link.read(
                Query.OWNERS,
                row -> read.put(
                        Names.fold(row.text("DatabaseName")),
                        new Holder(
                                row.text("DBKind").equals("U") ? HolderKind.USER : HolderKind.DATABASE,
                                row.textOrNull("ProfileName"),
                                row.textOrNull("OwnerName"),
                                null)));
        byName = read;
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
        if (holder == null || holder.getOwner() == null) {
            return holder;
        }
        return new Holder(
                holder.getKind(), holder.getProfile(), holder.getOwner(), freePerm.get(Names.fold(holder.getOwner())));
    }
}
