package io.ampwatch.rules.remedies;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Words a change of limits as the statement that is right for a database, a user or a profile, with its undo. */
final class ModifyStatement {
    private final SpaceStatus space;
    private final Holder holder;
    private final SpaceLimits now;
    private final SpaceLimits then;
    private final ReleaseFeatures features;

    private ModifyStatement(SpaceStatus space, SpaceLimits then, ReleaseFeatures features) {
        this.features = features;
        this.space = space;
        this.then = then;
        holder = Objects.requireNonNullElseGet(space.getHolder(), Holder::new);
        now = SpaceLimits.of(space);
    }

    static String sql(SpaceStatus space, SpaceLimits then, ReleaseFeatures features) {
        return String.join("\n", new ModifyStatement(space, then, features).lines()) + "\n";
    }

    private List<String> lines() {
        long more = then.limitBytes() - now.limitBytes();
        if (then.equals(now)) {
            return List.of("-- There is room again, so no change is needed.");
        }
        if (more > 0 && Policy.isDbcPerm(space.getDatabase(), space.getKind())) {
            return List.of(
                    "-- DBC has what it has not given away. Take " + Units.bytes(more) + " back from a database that it"
                            + " owns, in a session that is already logged on.",
                    "MODIFY DATABASE <database> AS PERM = <its perm> - " + more + skew("<its skew>") + ";",
                    "-- Undo: MODIFY DATABASE <database> AS PERM = <its perm>" + skew("<its skew>") + ";");
        }
        List<String> lines = new ArrayList<>();
        lines.add("-- "
                + (more > 0
                        ? "Raise the limit by " + Units.bytes(more) + "." + source(more)
                        : "Let the hottest AMP borrow unused room."));
        if (!assumption().isEmpty()) {
            lines.add("-- " + assumption());
        }
        lines.add(statement(then));
        lines.add("-- Undo: " + statement(now));
        return lines;
    }

    private String source(long more) {
        if (space.getProfileLimit()) {
            return " A profile sets it, so this changes all of the profile's members.";
        }
        if (space.getKind() != SpaceKind.PERM) {
            return "";
        }
        String owner = holder.getOwner() == null ? "The owner" : "The owner " + Sql.name(holder.getOwner());
        Long free = holder.getOwnerFreeBytes();
        if (free == null) {
            return " " + owner + " must have that much free.";
        }
        return " " + owner + " has "
                + (free >= more
                        ? Units.bytes(free) + " free."
                        : "only " + Units.bytes(free) + " free: first give it " + Units.bytes(more - free)
                                + ", or this fails with error 3541.");
    }

    private String assumption() {
        if (space.getProfileLimit()) {
            return holder.getProfile() != null
                    ? ""
                    : "The input does not name the profile: see ProfileName in DBC.Dbase.";
        }
        if (holder.getKind() != null) {
            return "";
        }
        return isUser()
                ? "Assumed to be a user. For a database, write MODIFY DATABASE."
                : "Assumed to be a database. For a user, write MODIFY USER.";
    }

    /** Only a user can hold spool or temp. */
    private boolean isUser() {
        return holder.getKind() == null
                ? space.getKind() != SpaceKind.PERM || Policy.isDbcPerm(space.getDatabase(), space.getKind())
                : holder.getKind() == HolderKind.USER;
    }

    private String statement(SpaceLimits limits) {
        String setting = " AS " + (space.getKind() == SpaceKind.TEMP ? "TEMPORARY" : space.getKind()) + " = "
                + limits.limitBytes();
        if (space.getProfileLimit()) {
            return "MODIFY PROFILE " + (holder.getProfile() == null ? "<profile>" : Sql.name(holder.getProfile()))
                    + setting + ";";
        }
        return "MODIFY " + (isUser() ? "USER " : "DATABASE ") + Sql.name(space.getDatabase()) + setting
                + skew(String.valueOf(limits.skewPercent())) + ";";
    }

    private String skew(String percent) {
        return features.skewLimits() ? " SKEW = " + percent + " PERCENT" : "";
    }
}
