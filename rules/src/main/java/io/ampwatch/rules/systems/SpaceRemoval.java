package io.ampwatch.rules.systems;

import io.ampwatch.rules.alerts.Ending;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.evaluation.SpaceOutput;
import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.rules.history.HistoryRecorder;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.DatabaseRoom;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.Forgetting;
import io.ampwatch.schemas.avro.Receipt;
import io.ampwatch.schemas.avro.RoundTotals;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceState;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.SystemState;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Removes spaces with all that is known of them, and resolves their alerts: those that are gone, and on request. */
public record SpaceRemoval(SpaceStores stores, SystemStates systems, Policy policy, SpaceOutput out) {
    /** A database is forgotten at once. For a whole system, {@link #slice} has the rest to do. */
    public void forget(String name, Forget order, Instant now) {
        SystemState system = systems.get(name);
        Receipt receipt = Receipt.newBuilder().setRequest(order.getRequest()).build();
        String database = order.getDatabase();
        if (order.getTable() == null) {
            history().forgotten(name, database, now);
        }
        if (database == null) {
            systems.save(beginToForget(system, new Forgetting(order, Names.systemKey(name), receipt), now));
            out.tickWanted(name);
            return;
        }
        if (order.getTable() == null) {
            Stream.of(SpaceKind.values())
                    .flatMap(kind -> Stream.ofNullable(stores.spaces().get(Names.spaceKey(name, database, kind))))
                    .forEach(space -> forget(system, space, receipt, now));
        }
        systems.save(system);
        out.receipt(receipt);
    }

    /** Does one slice of the oldest request to forget this system. */
    void slice(SystemState system, Instant now) {
        Forgetting work = system.getForgetting().get(0);
        List<SpaceState> slice =
                stores.spaces().range(Names.systemKey(system.getSystem()), work.getFrom(), SpaceSweep.SLICE + 1);
        slice.stream().limit(SpaceSweep.SLICE).forEach(space -> forget(system, space, work.getReceipt(), now));
        if (slice.size() > SpaceSweep.SLICE) {
            work.setFrom(Names.spaceKey(slice.get(SpaceSweep.SLICE).getStatus()));
        } else {
            system.setForgetting(system.getForgetting().stream().skip(1).toList());
            out.receipt(work.getReceipt());
        }
    }

    /** Gives the number of alerts that this resolved. */
    int remove(SystemState system, SpaceState space, Ending ending, Instant at) {
        SpaceStatus last = space.getStatus();
        Subject subject = Subject.of(last).at(at);
        List<Alert> resolved = policy.alerts().end(subject, space.getStanding(), ending);
        resolved.forEach(out::alert);
        stores.spaces().delete(subject.key());
        stores.sessions().delete(subject.key());
        stores.extremes().delete(subject.key());
        system.setSpaces(system.getSpaces() - 1);
        out.gone(last);
        history().ended(space, at);
        if (last.getKind() == SpaceKind.PERM) {
            stores.culprits().delete(subject.key());
            dropDonor(last);
            out.room(last.getSystem(), new DatabaseRoom(last.getDatabase(), 0, null));
        }
        return resolved.size();
    }

    private HistoryRecorder history() {
        return new HistoryRecorder(stores.sums(), out::history);
    }

    private void dropDonor(SpaceStatus space) {
        String key = Names.fold(space.getSystem());
        RoundTotals round = stores.rounds().get(key);
        if (round != null) {
            DonorList.remove(round, space);
            stores.rounds().put(key, round);
        }
    }

    private void forget(SystemState system, SpaceState space, Receipt receipt, Instant now) {
        receipt.setResolved(receipt.getResolved() + remove(system, space, Ending.FORGOTTEN, now));
        receipt.setForgotten(receipt.getForgotten() + 1);
    }

    /** Gives a state that knows nothing but how many spaces are left to forget. */
    private SystemState beginToForget(SystemState system, Forgetting work, Instant now) {
        String name = system.getSystem();
        List<Alert> resolved = policy.alerts().end(Subject.of(name, now), system.getStanding(), Ending.FORGOTTEN);
        resolved.forEach(out::alert);
        work.getReceipt().setResolved(resolved.size());
        work.getReceipt().setEndedFeeds(system.getFeeds().size());
        new SystemFeeds(system, new RoundCounter(systems, stores.rounds(), policy), policy, out).turnAllOff(now);
        stores.rounds().delete(Names.fold(name));
        stores.sessions().delete(Names.fold(name));
        SystemState emptied = systems.blank(name);
        emptied.setSpaces(system.getSpaces());
        emptied.setForgetting(
                Stream.concat(system.getForgetting().stream(), Stream.of(work)).toList());
        return emptied;
    }
}
