package io.ampwatch.rules.remedies;

import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the perm that databases need: with the owner if it has enough, else with those that have the most idle. */
final class PermSearch {
    /** What a database can still give. Its state is null if only its name and its free perm are known. */
    private record Donor(String name, @Nullable SpaceState state, long bytes) {
        boolean isSpoolReserve() {
            return state != null && IdlePerm.isSpoolReserve(state.getStatus());
        }
    }

    private static final Comparator<Donor> BEST_FIRST = Comparator.comparing(Donor::isSpoolReserve)
            .thenComparing(Comparator.comparingLong(Donor::bytes).reversed())
            .thenComparing(Donor::name);

    private final Hierarchy hierarchy;
    private final PermTransfers transfers;
    private final Script script;
    private final boolean mayUseReserve;

    /** By folded name, what each donor has promised so far. */
    private final Map<String, Long> promised = new HashMap<>();

    PermSearch(Hierarchy hierarchy, PermTransfers transfers, Script script, boolean mayUseReserve) {
        this.hierarchy = hierarchy;
        this.transfers = transfers;
        this.script = script;
        this.mayUseReserve = mayUseReserve;
    }

    /** Books the transfers and says where the perm comes from. If it finds too little, it says that and books none. */
    boolean find(LimitAlert alert, long bytes) {
        SpaceStatus space = alert.space();
        Optional<Donor> owner = owner(space);
        if (owner.isEmpty() && !alert.isOfDbc()) {
            return assumeOwnerHas(space, bytes);
        }
        Optional<Donor> enough = owner.filter(donor -> donor.bytes() >= bytes && !donor.isSpoolReserve());
        if (enough.isPresent()) {
            script.explain("The owner " + Sql.name(enough.get().name()) + " can spare "
                    + Units.bytes(enough.get().bytes()) + ".");
            book(enough.get(), bytes, space);
            return true;
        }
        script.explain(owner.map(PermSearch::shortfall).orElse("DBC has what it has not given away."));
        return findElsewhere(space, owner, bytes);
    }

    private boolean findElsewhere(SpaceStatus space, Optional<Donor> owner, long bytes) {
        List<String> lineage = hierarchy.lineage(space);
        List<Map.Entry<Donor, Long>> gifts = new ArrayList<>();
        long lacking = bytes;
        for (Donor donor : donors(space, owner)) {
            if (lacking > 0 && transfers.canMove(lineage(donor), lineage)) {
                gifts.add(Map.entry(donor, Math.min(lacking, donor.bytes())));
                lacking -= Math.min(lacking, donor.bytes());
            }
        }
        if (lacking > 0) {
            script.explain("No room was found: the databases known to be within reach can spare "
                    + (lacking == bytes ? "nothing" : "only " + Units.bytes(bytes - lacking))
                    + ". Drop or compress tables, or free perm elsewhere.");
            explainGap(space);
            return false;
        }
        gifts.forEach(gift -> take(gift.getKey(), gift.getValue(), space));
        return true;
    }

    private void take(Donor donor, long gift, SpaceStatus space) {
        script.explain("Take " + Units.bytes(gift) + " from " + Sql.name(donor.name()) + ", which can spare "
                + Units.bytes(donor.bytes()) + limitOf(donor, space) + "."
                + (donor.isSpoolReserve()
                        ? " This is a last resort: it is a spool reserve, so queries may run out of spool."
                        : ""));
        book(donor, gift, space);
    }

    private List<Donor> donors(SpaceStatus space, Optional<Donor> owner) {
        Map<String, Donor> donors = new HashMap<>();
        Stream.concat(hierarchy.owners(space).stream(), hierarchy.donors().stream())
                // A sample from before an expansion shows quotas that no longer hold.
                .filter(state -> state.getStatus().getAmps() == space.getAmps())
                .map(state -> donor(state.getStatus().getDatabase(), state, hierarchy.idlePerm(state)))
                .forEach(donor -> donors.put(Names.fold(donor.name()), donor));
        owner.ifPresent(donor -> donors.put(Names.fold(donor.name()), donor));
        donors.remove(Names.fold(space.getDatabase()));
        return donors.values().stream()
                .filter(donor -> donor.bytes() > 0 && (mayUseReserve || !donor.isSpoolReserve()))
                .sorted(BEST_FIRST)
                .toList();
    }

    /** Empty if the owner's name is unknown, or what it has. */
    private Optional<Donor> owner(SpaceStatus space) {
        return Hierarchy.ownerName(space).flatMap(name -> {
            Optional<Long> free = ownerFree(space).map(bytes -> bytes / space.getAmps() * space.getAmps());
            SpaceState state = hierarchy.find(name, SpaceKind.PERM).orElse(null);
            if (state != null) {
                long idle = Math.min(hierarchy.idlePerm(state), free.orElse(Long.MAX_VALUE));
                return Optional.of(donor(state.getStatus().getDatabase(), state, idle));
            }
            // A collector leaves out the databases that have no perm.
            return free.or(() -> hierarchy.isComplete() ? Optional.of(0L) : Optional.empty())
                    .map(bytes -> donor(name, null, bytes));
        });
    }

    private boolean assumeOwnerHas(SpaceStatus space, long bytes) {
        String owner = "The owner"
                + Hierarchy.ownerName(space).map(name -> " " + Sql.name(name)).orElse("");
        Optional<Long> free = ownerFree(space);
        if (free.isPresent() && free.get() < bytes) {
            script.explain(owner + " has only " + Units.bytes(free.get()) + " free, and the input does not name it.");
            return false;
        }
        script.explain(owner
                + free.map(has -> " has " + Units.bytes(has) + " free.")
                        .orElse(" must have that much free, or this fails with error 3541."));
        transfers.takeFromOwner(space, bytes);
        return true;
    }

    private void book(Donor donor, long bytes, SpaceStatus space) {
        promised.merge(Names.fold(donor.name()), bytes, Long::sum);
        transfers.move(bytes, lineage(donor), hierarchy.lineage(space));
        if (donor.state() == null) {
            script.assume("Only the free perm of " + Sql.name(donor.name())
                    + " is known. Check that this leaves it enough for its own tables.");
        }
    }

    /** Says where the known hierarchy ends, if that is short of DBC. */
    private void explainGap(SpaceStatus space) {
        List<SpaceState> owners = hierarchy.owners(space);
        SpaceStatus top =
                owners.isEmpty() ? space : owners.get(owners.size() - 1).getStatus();
        Hierarchy.ownerName(top)
                .ifPresent(name -> script.explain("There is no sample of " + Sql.name(name)
                        + ", so perm outside of it is out of reach. See who owns it in DBC.DatabasesV."));
    }

    private Donor donor(String name, @Nullable SpaceState state, long idleBytes) {
        return new Donor(name, state, Math.max(0, idleBytes - promised.getOrDefault(Names.fold(name), 0L)));
    }

    private List<String> lineage(Donor donor) {
        SpaceState state = donor.state();
        return state == null ? List.of(Names.fold(donor.name())) : hierarchy.lineage(state.getStatus());
    }

    private static String shortfall(Donor owner) {
        String name = "The owner " + Sql.name(owner.name());
        if (owner.isSpoolReserve()) {
            return name + " is a spool reserve.";
        }
        return name + " can spare " + (owner.bytes() == 0 ? "nothing" : "only " + Units.bytes(owner.bytes())) + ".";
    }

    /** The donor's limit, and the time of its sample if that is not the alert's. */
    private static String limitOf(Donor donor, SpaceStatus space) {
        SpaceState state = donor.state();
        if (state == null) {
            return "";
        }
        Instant at = state.getStatus().getSampledAt();
        return " of its " + Units.bytes(state.getStatus().getLimitBytes())
                + (at.equals(space.getSampledAt()) ? "" : ", as of " + Units.time(at));
    }

    private static Optional<Long> ownerFree(SpaceStatus space) {
        return Optional.ofNullable(space.getHolder()).map(Holder::getOwnerFreeBytes);
    }
}
