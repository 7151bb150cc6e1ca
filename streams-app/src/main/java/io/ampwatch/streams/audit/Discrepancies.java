package io.ampwatch.streams.audit;

import io.ampwatch.rules.alerts.Discrepancy;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.names.RuleType;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the latest audit has found and no stage has taken yet. Thread-safe. */
public final class Discrepancies {
    private static final Logger LOG = LoggerFactory.getLogger(Discrepancies.class);

    /** So many records fit a transaction. */
    private static final int SLICE = 1000;

    private final Queue<Discrepancy> found = new ConcurrentLinkedQueue<>();
    private boolean outdated;
    private @Nullable Set<String> firingIds;

    /** Comes before an audit reads either side. */
    public synchronized void beginAudit() {
        outdated = false;
    }

    /** Returns false if the audit has to be made again, because its findings were discarded while it ran. */
    public synchronized boolean replaceAll(List<Discrepancy> latest) {
        found.clear();
        if (!outdated) {
            found.addAll(latest);
        }
        return !outdated;
    }

    /** Takes the ids that the audit has found firing on the alerts topic. */
    public synchronized void setFiringIds(Set<String> ids) {
        firingIds = outdated ? null : ids;
    }

    /** Empty until an audit that began after the last {@link #discard} is done. */
    public synchronized Optional<Set<String>> firingIds() {
        return Optional.ofNullable(firingIds);
    }

    /**
     * For a stage that has just been given its partition. An earlier audit found that partition's alerts in no store here,
     * and its last owner may have resolved them since.
     */
    public synchronized void discard() {
        outdated = true;
        firingIds = null;
        found.clear();
    }

    /** The history application judges one rule, for subjects that are otherwise the space application's. */
    public static boolean isOfHistory(Discrepancy discrepancy) {
        return discrepancy.rule().equals(RuleType.CAPACITY.label());
    }

    /** Removes some of those that the caller judges, and gives the records that set the alerts topic right. */
    public List<Alert> mend(
            Predicate<Discrepancy> isOwn, Function<Subject, List<Alert>> firing, Policy policy, Instant now) {
        List<Alert> lost = take(isOwn).stream()
                .flatMap(one -> one.mend(firing.apply(one.subject().at(now)), policy.alerts(), now).stream())
                .toList();
        if (!lost.isEmpty()) {
            LOG.warn("Kafka had lost the latest change of {} alerts. They were written again.", lost.size());
        }
        return lost;
    }

    private List<Discrepancy> take(Predicate<Discrepancy> isOwn) {
        List<Discrepancy> taken = new ArrayList<>();
        for (Iterator<Discrepancy> each = found.iterator(); each.hasNext() && taken.size() < SLICE; ) {
            Discrepancy next = each.next();
            if (isOwn.test(next)) {
                taken.add(next);
                each.remove();
            }
        }
        return taken;
    }
}
