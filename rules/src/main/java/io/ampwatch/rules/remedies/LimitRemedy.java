package io.ampwatch.rules.remedies;

import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.names.Names;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The second step of a remedy: the {@link Plan} for one alert. The state may be newer than the store's. */
public record LimitRemedy(SpaceState state, Policy policy, SpaceStores stores) {
    public String sql(Cause cause) {
        Hierarchy hierarchy = hierarchy();
        LimitAlert alert = new LimitAlert(state, cause);
        Plan alone = Plan.of(List.of(alert), hierarchy);
        if (alone.mendsAll() || state.getStatus().getKind() != SpaceKind.PERM) {
            return alone.sql();
        }
        // No perm passes through an owner that is over its own limit, unless that is mended too.
        List<LimitAlert> withOwners = Stream.concat(
                        hierarchy.owners(state.getStatus()).stream()
                                .filter(owner ->
                                        PermTransfers.isOverdrawn(owner.getStatus(), SpaceLimits.of(owner.getStatus())))
                                .map(owner -> LimitAlert.of(owner).orElse(new LimitAlert(owner, Cause.UNKNOWN))),
                        Stream.of(alert))
                .toList();
        Plan together = withOwners.size() > 1 ? Plan.of(withOwners, hierarchy) : alone;
        return (together.mendsAll() ? together : alone).sql();
    }

    private Hierarchy hierarchy() {
        String system = Names.fold(state.getStatus().getSystem());
        String own = Names.spaceKey(state.getStatus());
        return new Hierarchy(
                state.getStatus().getSystem(),
                policy,
                stores.systems().get(system),
                key -> key.equals(own) ? state : stores.spaces().get(key),
                () -> {
                    RoundTotals round = stores.rounds().get(system);
                    return round == null ? Set.of() : round.getIdlePerm().keySet();
                });
    }
}
