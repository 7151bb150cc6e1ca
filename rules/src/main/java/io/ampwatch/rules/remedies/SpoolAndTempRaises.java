package io.ampwatch.rules.remedies;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The changes of spool and temp in a plan. These take nothing from anyone, but a user's limit cannot be set above its
 * owner's. Each user, owner and profile gets one statement for each kind, with the most that is asked of it.
 */
final class SpoolAndTempRaises {
    private record Raise(SpaceState state, SpaceLimits limits) {
        Raise max(Raise other) {
            return new Raise(
                    state,
                    new SpaceLimits(
                            Math.max(limits.limitBytes(), other.limits.limitBytes()),
                            limits.amps(),
                            Math.max(limits.skewPercent(), other.limits.skewPercent()),
                            limits.softLimitPercent()));
        }
    }

    private final Hierarchy hierarchy;
    private final Script script;
    private final Map<String, Raise> ofUsers = new TreeMap<>();
    private final Map<String, Raise> ofProfiles = new TreeMap<>();

    SpoolAndTempRaises(Hierarchy hierarchy, Script script) {
        this.hierarchy = hierarchy;
        this.script = script;
    }

    /** False if no statement can be written. */
    boolean add(SpaceState state, SpaceLimits limits) {
        if (state.getStatus().getProfileLimit()) {
            return addProfile(state, limits);
        }
        ofUsers.merge(Names.spaceKey(state.getStatus()), new Raise(state, limits), Raise::max);
        raiseOwners(state.getStatus(), limits.limitBytes());
        return true;
    }

    /** Owners come before those that they own. */
    void write() {
        Stream.concat(
                        ofUsers.values().stream()
                                .sorted(Comparator.comparingInt(raise -> hierarchy
                                        .lineage(raise.state().getStatus())
                                        .size())),
                        ofProfiles.values().stream())
                .forEach(raise -> script.modify(
                        raise.state(), SpaceLimits.of(raise.state().getStatus()), raise.limits()));
    }

    private boolean addProfile(SpaceState state, SpaceLimits limits) {
        SpaceStatus space = state.getStatus();
        Optional<String> profile = ModifyStatement.profile(space);
        script.explain("A profile sets the limit, so this changes all of its members. It cannot exceed the "
                + Names.label(space.getKind()) + " of the profile's creator.");
        if (profile.isEmpty()) {
            script.suggest("The input does not name the profile. With ProfileName from DBC.Dbase", state, limits);
            return false;
        }
        ofProfiles.merge(Names.fold(profile.get()) + '/' + space.getKind(), new Raise(state, limits), Raise::max);
        return true;
    }

    private void raiseOwners(SpaceStatus space, long bytes) {
        String kind = Names.label(space.getKind());
        SpaceStatus capped = space;
        for (SpaceState sampled : hierarchy.owners(space)) {
            SpaceState state = withOwnLimit(sampled);
            SpaceStatus owner = state.getStatus();
            if (owner.getProfileLimit()) {
                break;
            }
            boolean enough = owner.getLimitBytes() >= bytes;
            script.explain("The owner " + Sql.name(owner.getDatabase()) + " caps the " + kind + " of "
                    + Sql.name(capped.getDatabase()) + " at " + Units.bytes(owner.getLimitBytes())
                    + (enough ? ", which is enough." : ", so it is raised first."));
            if (enough) {
                return;
            }
            SpaceLimits raised =
                    new SpaceLimits(bytes, owner.getAmps(), owner.getSkewPercent(), owner.getSoftLimitPercent());
            ofUsers.merge(Names.spaceKey(owner), new Raise(state, raised), Raise::max);
            capped = owner;
        }
        if (!Policy.isDbcPerm(capped.getDatabase(), SpaceKind.PERM)) {
            script.explain("The owner"
                    + Hierarchy.ownerName(capped)
                            .map(name -> " " + Sql.name(name))
                            .orElse("")
                    + " caps the " + kind + " of " + Sql.name(capped.getDatabase()) + ": its own must be "
                    + Units.bytes(bytes) + " or more.");
        }
    }

    /** An owner's own limit is the cap, even where its status shows a profile's. Unchanged if that is unknown. */
    private static SpaceState withOwnLimit(SpaceState state) {
        Long own = state.getOwnLimitBytes();
        if (own == null) {
            return state;
        }
        SpaceState copy = SpaceState.newBuilder(state).build();
        copy.getStatus().setLimitBytes(own);
        copy.getStatus().setProfileLimit(false);
        return copy;
    }
}
