package io.ampwatch.rules.remedies;

import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.text.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Words a space's limits as the statement that is right for a database, a user or a profile. */
record ModifyStatement(SpaceState state, boolean releaseHasSkew) {
    /** On one line. */
    String sql(long limitBytes, int skewPercent) {
        SpaceStatus space = state.getStatus();
        String setting =
                " AS " + (space.getKind() == SpaceKind.TEMP ? "TEMPORARY" : space.getKind()) + " = " + limitBytes;
        if (space.getProfileLimit()) {
            return "MODIFY PROFILE " + profile(space).map(Sql::name).orElse("<profile>") + setting + ";";
        }
        String skew = releaseHasSkew && !state.getSkewUnknown() ? " SKEW = " + skewPercent + " PERCENT" : "";
        return "MODIFY " + (isUser() ? "USER " : "DATABASE ") + Sql.name(space.getDatabase()) + setting + skew + ";";
    }

    /** What the statement takes for granted, as sentences. */
    List<String> assumptions() {
        SpaceStatus space = state.getStatus();
        if (space.getProfileLimit()) {
            return List.of();
        }
        String name = Sql.name(space.getDatabase());
        List<String> assumptions = new ArrayList<>();
        if (holderKind().isEmpty()) {
            assumptions.add(name
                    + (isUser()
                            ? " is assumed to be a user. For a database, write MODIFY DATABASE."
                            : " is assumed to be a database. For a user, write MODIFY USER."));
        }
        if (releaseHasSkew && state.getSkewUnknown()) {
            assumptions.add("The SKEW of " + name + " is unknown, so none is given. If DBC.DiskSpaceV shows one, add"
                    + " it here and to the undo, or it may be reset.");
        }
        return assumptions;
    }

    static Optional<String> profile(SpaceStatus space) {
        return Optional.ofNullable(space.getHolder()).map(Holder::getProfile);
    }

    /** Only a user can hold spool or temp. */
    private boolean isUser() {
        return holderKind()
                .map(kind -> kind == HolderKind.USER)
                .orElse(state.getStatus().getKind() != SpaceKind.PERM);
    }

    private Optional<HolderKind> holderKind() {
        return Optional.ofNullable(state.getStatus().getHolder()).map(Holder::getKind);
    }
}
