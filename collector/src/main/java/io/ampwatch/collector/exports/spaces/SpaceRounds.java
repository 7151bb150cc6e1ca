package io.ampwatch.collector.exports.spaces;

import io.ampwatch.collector.exports.sheet.ConflictCauses;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.Readings;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.schemas.text.Quoted;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Groups sorted readings into samples and rounds, and refuses rows that contradict each other or leave AMPs out. */
public final class SpaceRounds {
    private final ConflictCauses conflicts;
    private final Consumer<SpaceEvent> out;
    private NavigableMap<Integer, SpaceRow> previous = new TreeMap<>();
    private NavigableMap<Integer, SpaceRow> amps = new TreeMap<>();

    private NavigableMap<Integer, SpaceRow> firstOfRound = new TreeMap<>();
    private int spaces;

    public SpaceRounds(ConflictCauses conflicts, Consumer<SpaceEvent> out) {
        this.conflicts = conflicts;
        this.out = out;
    }

    /** Takes the rows in the order of {@link SpaceRow#BY_SAMPLE}. */
    public void add(SpaceRow row) {
        if (!amps.isEmpty() && SpaceRow.BY_SAMPLE.compare(first(amps), row) != 0) {
            emit();
        }
        SpaceRow twin = amps.putIfAbsent(row.reading().getVproc(), row);
        if (twin != null && !sameFigures(twin.reading(), row.reading())) {
            throw row.place()
                    .refusal("AMP " + row.reading().getVproc() + " of " + database(row) + " has other figures at "
                            + twin.place() + "; "
                            + conflicts.cause(
                                    row.reading().getSampledAt(), row.reading().getDatabase()));
        }
    }

    /** Hands over the last sample, and the end of its round. */
    public void finish() {
        if (!amps.isEmpty()) {
            emit();
            endRound();
        }
    }

    private void emit() {
        AmpReading first = first(amps).reading();
        for (SpaceRow row : amps.values()) {
            row.reading().setAmps(amps.size());
            try {
                Contract.check(row.reading(), first.getSampledAt());
                Readings.checkAgreement(first, row.reading());
            } catch (BadRecord e) {
                throw e.at(row.place().toString());
            }
        }
        if (!previous.isEmpty() && first(previous).reading().getSampledAt().equals(first.getSampledAt())) {
            checkCovers(amps, previous);
            checkCovers(previous, amps);
        } else {
            beginRound();
        }
        spaces++;
        out.accept(Readings.combine(
                first,
                amps.values().stream()
                        .map(row -> Readings.figures(row.reading()))
                        .toList()));
        previous = amps;
        amps = new TreeMap<>();
    }

    /** Fewer AMPs would each have a larger share of the limit. With the same share as before, rows are missing. */
    private void beginRound() {
        if (!previous.isEmpty()) {
            endRound();
            AmpReading now = first(amps).reading();
            AmpReading before = first(firstOfRound).reading();
            if (first(amps).foldedDatabase().equals(first(firstOfRound).foldedDatabase())
                    && now.getQuotaBytes() == before.getQuotaBytes()
                    && now.getQuotaBytes() > 0) {
                checkCovers(amps, firstOfRound);
            }
        }
        firstOfRound = amps;
    }

    private void endRound() {
        AmpReading last = first(previous).reading();
        out.accept(new SpaceEvent(last.getSystem(), new RoundEnd(last.getSampledAt(), spaces, false, 0, List.of())));
        spaces = 0;
    }

    /** Every database has a row on every AMP. A missing one would shrink the limit and could hide the hot AMP. */
    private static void checkCovers(NavigableMap<Integer, SpaceRow> sample, Map<Integer, SpaceRow> other) {
        other.forEach((vproc, row) -> {
            if (!sample.containsKey(vproc)) {
                throw first(sample)
                        .place()
                        .refusal(database(first(sample)) + " has no row for AMP " + vproc + ", which " + database(row)
                                + " has at " + row.place() + "; export all rows of each database");
            }
        });
    }

    private static boolean sameFigures(AmpReading one, AmpReading other) {
        return Readings.figures(one).equals(Readings.figures(other)) && Readings.agreeOnSkew(one, other);
    }

    private static SpaceRow first(NavigableMap<Integer, SpaceRow> sample) {
        return Objects.requireNonNull(sample.firstEntry()).getValue();
    }

    private static String database(SpaceRow row) {
        return Quoted.of(row.reading().getDatabase());
    }
}
