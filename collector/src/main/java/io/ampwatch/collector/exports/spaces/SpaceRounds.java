package io.ampwatch.collector.exports.spaces;

import static java.util.Objects.requireNonNull;

import io.ampwatch.collector.exports.sheet.ConflictCauses;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Groups sorted rows into samples and rounds, and refuses rows that contradict each other or leave AMPs out. */
public final class SpaceRounds {
    private final String system;
    private final ConflictCauses conflicts;
    private final Consumer<SpaceEvent> out;

    /** Of the sample that is being gathered. Only the places that {@code vprocs} names hold its rows. */
    private final SpaceRow[] byVproc = new SpaceRow[Contract.MAX_VPROC + 1];

    private BitSet vprocs = new BitSet();
    private @Nullable SampleRows firstOfRound;
    private @Nullable SampleRows previous;
    private int spaces;

    public SpaceRounds(String system, ConflictCauses conflicts, Consumer<SpaceEvent> out) {
        this.system = system;
        this.conflicts = conflicts;
        this.out = out;
    }

    /** Takes a row of the sample that is being gathered. */
    void add(SpaceRow row) {
        int vproc = row.vproc();
        if (!vprocs.get(vproc)) {
            vprocs.set(vproc);
            byVproc[vproc] = row;
        } else if (!row.hasFiguresOf(byVproc[vproc])) {
            throw row.place()
                    .refusal("AMP " + vproc + " of " + row.quotedDatabase() + " has other figures at "
                            + byVproc[vproc].place() + "; "
                            + conflicts.cause(
                                    row.shared().sampledAt(), row.shared().database()));
        }
    }

    /** Hands over the sample that has been gathered. Samples must come in the order of their time. */
    void endSample() {
        List<SpaceRow> gathered = new ArrayList<>(vprocs.cardinality());
        vprocs.stream().forEach(vproc -> gathered.add(byVproc[vproc]));
        SampleRows rows = new SampleRows(gathered, vprocs);
        vprocs = new BitSet();
        SpaceEvent sample = rows.sample(system);
        if (previous != null && time(previous).equals(time(rows))) {
            rows.checkCovers(previous);
            previous.checkCovers(rows);
        } else {
            beginRound(rows);
        }
        spaces++;
        out.accept(sample);
        previous = rows;
    }

    /** Hands over the last sample, and the end of its round. */
    void finish() {
        if (!vprocs.isEmpty()) {
            endSample();
            endRound();
        }
    }

    /** Fewer AMPs would each have a larger share of the limit. With the same share as before, rows are missing. */
    private void beginRound(SampleRows rows) {
        SampleRows before = firstOfRound;
        if (before != null) {
            endRound();
            SpaceRow now = rows.first();
            if (Names.fold(now.shared().database())
                            .equals(Names.fold(before.first().shared().database()))
                    && now.quotaBytes() == before.first().quotaBytes()
                    && now.quotaBytes() > 0) {
                rows.checkCovers(before);
            }
        }
        firstOfRound = rows;
    }

    private void endRound() {
        out.accept(
                new SpaceEvent(system, new RoundEnd(time(requireNonNull(firstOfRound)), spaces, false, 0, List.of())));
        spaces = 0;
    }

    private static Instant time(SampleRows rows) {
        return rows.first().shared().sampledAt();
    }
}
