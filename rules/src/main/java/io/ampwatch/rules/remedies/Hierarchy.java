package io.ampwatch.rules.remedies;

import io.ampwatch.rules.feeds.CompleteRounds;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.Thresholds;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.Names;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What is known of one system's databases and of who owns whom. It looks up only the spaces that it is asked for. */
final class Hierarchy {
    private final String system;
    private final Policy policy;
    private final @Nullable SystemState systemState;
    private final Function<String, @Nullable SpaceState> byKey;
    private final Supplier<Collection<String>> donorNames;
    private final Map<String, Optional<SpaceState>> found = new HashMap<>();
    private final Map<String, Long> idle = new HashMap<>();

    /** The donors are the databases that are worth asking for perm, beside a space's own owners. */
    Hierarchy(
            String system,
            Policy policy,
            @Nullable SystemState systemState,
            Function<String, @Nullable SpaceState> byKey,
            Supplier<Collection<String>> donorNames) {
        this.system = system;
        this.policy = policy;
        this.systemState = systemState;
        this.byKey = byKey;
        this.donorNames = donorNames;
    }

    /** Empty where it is unknown, and for DBC, which the dictionary shows as its own owner. */
    static Optional<String> ownerName(SpaceStatus space) {
        return Optional.ofNullable(space.getHolder())
                .map(Holder::getOwner)
                .filter(owner -> !Names.fold(owner).equals(Names.fold(space.getDatabase())));
    }

    Optional<SpaceState> find(String database, SpaceKind kind) {
        return found.computeIfAbsent(
                Names.spaceKey(system, database, kind),
                key -> Optional.ofNullable(byKey.apply(key)).filter(state -> !isMissing(state.getStatus())));
    }

    /** The owners' spaces of the same kind, nearest first, as far up as they are known. */
    List<SpaceState> owners(SpaceStatus space) {
        return lineage(space).stream()
                .skip(1)
                .flatMap(name -> find(name, space.getKind()).stream())
                .toList();
    }

    /** The folded names of a database and its owners, nearest first. Of the last, only the name may be known. */
    List<String> lineage(SpaceStatus space) {
        Set<String> names = new LinkedHashSet<>(List.of(Names.fold(space.getDatabase())));
        Optional<String> owner = ownerName(space);
        // Samples from before and after a GIVE can show a circle of owners.
        while (owner.isPresent() && names.add(Names.fold(owner.get()))) {
            owner = find(owner.get(), space.getKind()).flatMap(state -> ownerName(state.getStatus()));
        }
        return List.copyOf(names);
    }

    List<SpaceState> donors() {
        return donorNames.get().stream()
                .flatMap(name -> find(name, SpaceKind.PERM).stream())
                .toList();
    }

    long idlePerm(SpaceState state) {
        return idle.computeIfAbsent(state.getStatus().getDatabase(), name -> IdlePerm.of(state, policy));
    }

    /** Whether the latest complete round lacked the space. It was dropped then, or has given all of its perm away. */
    boolean isMissing(SpaceStatus space) {
        return systemState != null && new CompleteRounds(systemState).lack(space);
    }

    /** Whether a complete round has come, so that every database with perm is known. */
    boolean isComplete() {
        return systemState != null && !systemState.getCompleteRounds().isEmpty();
    }

    boolean hasSkewLimits() {
        return ReleaseFeatures.of(systemState).skewLimits();
    }

    Thresholds thresholds(SpaceStatus space) {
        return policy.of(system, space.getDatabase(), space.getKind());
    }
}
