package io.ampwatch.collector.exports.spaces;

import static java.util.Objects.requireNonNull;

import io.ampwatch.collector.exports.sheet.ConflictCauses;
import io.ampwatch.schemas.avro.AmpFigures;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.Readings;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.schemas.text.Quoted;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Groups sorted readings into samples and rounds, and refuses rows that contradict each other or leave AMPs out. */
public final class SpaceRounds {
    /** The rows of one sample, by ascending vproc. */
    private record Sample(List<SpaceRow> rows, BitSet vprocs) {
        AmpReading first() {
            return rows.get(0).reading();
        }
    }

    private final ConflictCauses conflicts;
    private final Consumer<SpaceEvent> out;

    /** Of the sample that is being gathered. Only the places that {@code vprocs} names hold its rows. */
    private final SpaceRow[] byVproc = new SpaceRow[Contract.MAX_VPROC + 1];

    private BitSet vprocs = new BitSet();
    private @Nullable Sample previous;
    private @Nullable Sample firstOfRound;
    private int spaces;

    public SpaceRounds(ConflictCauses conflicts, Consumer<SpaceEvent> out) {
        this.conflicts = conflicts;
        this.out = out;
    }

    /** Takes a row of the sample that is being gathered. */
    void add(SpaceRow row) {
        AmpReading amp = row.reading();
        int vproc = amp.getVproc();
        if (!vprocs.get(vproc)) {
            vprocs.set(vproc);
            byVproc[vproc] = row;
        } else if (!sameFigures(byVproc[vproc].reading(), amp)) {
            throw row.place()
                    .refusal("AMP " + vproc + " of " + database(row) + " has other figures at " + byVproc[vproc].place()
                            + "; " + conflicts.cause(amp.getSampledAt(), amp.getDatabase()));
        }
    }

    /** Hands over the sample that has been gathered. Samples must come in the order of their time. */
    void endSample() {
        List<SpaceRow> rows = new ArrayList<>(vprocs.cardinality());
        vprocs.stream().forEach(vproc -> rows.add(byVproc[vproc]));
        Sample sample = new Sample(rows, vprocs);
        vprocs = new BitSet();
        List<AmpFigures> figures = checkedFigures(sample);
        if (previous != null
                && previous.first().getSampledAt().equals(sample.first().getSampledAt())) {
            checkCovers(sample, previous);
            checkCovers(previous, sample);
        } else {
            beginRound(sample);
        }
        spaces++;
        out.accept(Readings.combine(sample.first(), figures));
        previous = sample;
    }

    /** Hands over the last sample, and the end of its round. */
    void finish() {
        if (!vprocs.isEmpty()) {
            endSample();
            endRound();
        }
    }

    /** The reader of the rows has checked their names and times. */
    private static List<AmpFigures> checkedFigures(Sample sample) {
        List<AmpFigures> figures = new ArrayList<>(sample.rows().size());
        for (SpaceRow row : sample.rows()) {
            row.reading().setAmps(sample.rows().size());
            try {
                Contract.checkFigures(row.reading());
                Readings.checkAgreement(sample.first(), row.reading());
            } catch (BadRecord e) {
                throw e.at(row.place().toString());
            }
            figures.add(Readings.figures(row.reading()));
        }
        return figures;
    }

    /** Fewer AMPs would each have a larger share of the limit. With the same share as before, rows are missing. */
    private void beginRound(Sample sample) {
        Sample before = firstOfRound;
        if (before != null) {
            endRound();
            AmpReading now = sample.first();
            if (Names.fold(now.getDatabase()).equals(Names.fold(before.first().getDatabase()))
                    && now.getQuotaBytes() == before.first().getQuotaBytes()
                    && now.getQuotaBytes() > 0) {
                checkCovers(sample, before);
            }
        }
        firstOfRound = sample;
    }

    private void endRound() {
        AmpReading first = requireNonNull(firstOfRound).first();
        out.accept(new SpaceEvent(first.getSystem(), new RoundEnd(first.getSampledAt(), spaces, false, 0, List.of())));
        spaces = 0;
    }

    /** Every database has a row on every AMP. A missing one would shrink the limit and could hide the hot AMP. */
    private static void checkCovers(Sample sample, Sample other) {
        if (sample.vprocs().equals(other.vprocs())) {
            return;
        }
        SpaceRow first = sample.rows().get(0);
        for (SpaceRow row : other.rows()) {
            int vproc = row.reading().getVproc();
            if (!sample.vprocs().get(vproc)) {
                throw first.place()
                        .refusal(database(first) + " has no row for AMP " + vproc + ", which " + database(row)
                                + " has at " + row.place() + "; export all rows of each database");
            }
        }
    }

    private static boolean sameFigures(AmpReading one, AmpReading other) {
        return Readings.figures(one).equals(Readings.figures(other)) && Readings.agreeOnSkew(one, other);
    }

    private static String database(SpaceRow row) {
        return Quoted.of(row.reading().getDatabase());
    }
}
