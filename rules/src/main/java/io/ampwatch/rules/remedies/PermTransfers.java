package io.ampwatch.rules.remedies;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The perm that a plan moves. Perm moves only between a database and its immediate owner, so it goes from a donor up to
 * the owner that both have in common, and down again. Transfers are added up, so each database needs one statement.
 */
final class PermTransfers {
    private final Hierarchy hierarchy;

    /** By folded name, what each database takes from its owner. It is negative where the database gives back. */
    private final Map<String, Long> fromOwner = new TreeMap<>();

    /** By folded name, the limits that the databases which are mended end with. */
    private final Map<String, SpaceLimits> mended = new HashMap<>();

    /** By folded name, the limits that the statements so far leave, where they differ from the sample's. */
    private final Map<String, SpaceLimits> running = new HashMap<>();

    PermTransfers(Hierarchy hierarchy) {
        this.hierarchy = hierarchy;
    }

    /** A database that holds more than its soft limits allow has no perm to pass on, whatever it is given for that. */
    static boolean isOverdrawn(SpaceStatus space, SpaceLimits limits) {
        return limits.globalSoft().exceededBy(space.getUsedBytes())
                || (!limits.unlimitedSkew() && limits.ampSoft().exceededBy(space.getHottestAmpBytes()));
    }

    /** Both are lineages, as {@link Hierarchy#lineage} gives them. */
    boolean canMove(List<String> from, List<String> to) {
        return commonOwner(from, to).stream()
                .anyMatch(common -> Stream.of(below(common, from), List.of(common), below(common, to))
                        .flatMap(List::stream)
                        .filter(name -> !name.equals(to.get(0)))
                        .noneMatch(this::isOverdrawn));
    }

    void move(long bytes, List<String> from, List<String> to) {
        String common = commonOwner(from, to).orElseThrow();
        below(common, from).forEach(name -> fromOwner.merge(name, -bytes, Long::sum));
        below(common, to).forEach(name -> fromOwner.merge(name, bytes, Long::sum));
    }

    /** For a database whose owner has the perm, or is assumed to. */
    void takeFromOwner(SpaceStatus space, long bytes) {
        fromOwner.merge(name(space), bytes, Long::sum);
    }

    void mend(SpaceStatus space, SpaceLimits limits) {
        mended.put(name(space), limits);
        fromOwner.putIfAbsent(name(space), 0L);
    }

    /** Writes the statement at once, ahead of those that move perm. */
    void setSkew(SpaceState state, SpaceLimits limits, Script script) {
        script.modify(state, SpaceLimits.of(state.getStatus()), limits);
        running.put(name(state.getStatus()), limits);
        mend(state.getStatus(), limits);
    }

    /** First all that goes up, from the bottom, then all that goes down, from the top: no owner is ever short. */
    void write(Script script) {
        List<SpaceState> topDown = fromOwner.keySet().stream()
                .flatMap(name -> hierarchy.find(name, SpaceKind.PERM).stream())
                .sorted(Comparator.comparingInt(
                        state -> hierarchy.lineage(state.getStatus()).size()))
                .toList();
        for (int i = topDown.size() - 1; i >= 0; i--) {
            if (taken(topDown.get(i)) < 0) {
                write(topDown.get(i), script);
            }
        }
        topDown.stream().filter(state -> taken(state) >= 0).forEach(state -> write(state, script));
    }

    private void write(SpaceState state, Script script) {
        SpaceStatus space = state.getStatus();
        SpaceLimits before = running(space);
        SpaceLimits after = plus(
                before, taken(state), mended.getOrDefault(name(space), before).skewPercent());
        if (after.equals(before)) {
            return;
        }
        script.modify(state, before, after);
        running.put(name(space), after);
        hierarchy.owners(space).stream().limit(1).map(SpaceState::getStatus).forEach(owner -> {
            SpaceLimits limits = running(owner);
            running.put(name(owner), plus(limits, -taken(state), limits.skewPercent()));
        });
    }

    private long taken(SpaceState state) {
        return fromOwner.getOrDefault(name(state.getStatus()), 0L);
    }

    private SpaceLimits running(SpaceStatus space) {
        return running.getOrDefault(name(space), SpaceLimits.of(space));
    }

    private boolean isOverdrawn(String name) {
        return hierarchy
                .find(name, SpaceKind.PERM)
                .map(SpaceState::getStatus)
                .filter(space -> isOverdrawn(space, mended.getOrDefault(name, SpaceLimits.of(space))))
                .isPresent();
    }

    private static SpaceLimits plus(SpaceLimits limits, long bytes, int skewPercent) {
        return new SpaceLimits(limits.limitBytes() + bytes, limits.amps(), skewPercent, limits.softLimitPercent());
    }

    private static Optional<String> commonOwner(List<String> from, List<String> to) {
        return from.stream().filter(to::contains).findFirst();
    }

    private static List<String> below(String owner, List<String> lineage) {
        return lineage.subList(0, lineage.indexOf(owner));
    }

    private static String name(SpaceStatus space) {
        return Names.fold(space.getDatabase());
    }
}
