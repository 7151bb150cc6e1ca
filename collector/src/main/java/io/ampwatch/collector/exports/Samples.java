package io.ampwatch.collector.exports;

import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.Readings;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.schemas.text.Quoted;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Groups sorted readings into samples and rounds, and refuses rows that contradict each other or leave AMPs out. */
final class Samples {
    private final Conflicts conflicts;
    private final Consumer<SpaceEvent> out;
    private NavigableMap<Integer, FileReading> previous = new TreeMap<>();
    private NavigableMap<Integer, FileReading> amps = new TreeMap<>();

    private NavigableMap<Integer, FileReading> firstOfRound = new TreeMap<>();
    private int spaces;

    private Samples(Conflicts conflicts, Consumer<SpaceEvent> out) {
        this.conflicts = conflicts;
        this.out = out;
    }

    static void group(Iterator<FileReading> sorted, Conflicts conflicts, Runnable afterEach, Consumer<SpaceEvent> out) {
        Samples samples = new Samples(conflicts, out);
        sorted.forEachRemaining(row -> {
            samples.add(row);
            afterEach.run();
        });
        if (!samples.amps.isEmpty()) {
            samples.emit();
            samples.endRound();
        }
    }

    private void add(FileReading row) {
        if (!amps.isEmpty() && FileReading.BY_SAMPLE.compare(first(amps), row) != 0) {
            emit();
        }
        FileReading twin = amps.putIfAbsent(row.reading().getVproc(), row);
        if (twin != null && !sameFigures(twin.reading(), row.reading())) {
            throw new BadUsage("AMP " + row.reading().getVproc() + " of " + database(row) + " has other figures at "
                            + twin.place() + "; "
                            + conflicts.cause(
                                    row.reading().getSampledAt(), row.reading().getDatabase()))
                    .at(row.place().toString());
        }
    }

    private void emit() {
        AmpReading first = first(amps).reading();
        for (FileReading row : amps.values()) {
            row.reading().setAmps(amps.size());
            try {
                Contract.check(row.reading(), first.getSampledAt());
                Readings.checkAgreement(first, row.reading());
            } catch (Refusal e) {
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
    private static void checkCovers(NavigableMap<Integer, FileReading> sample, Map<Integer, FileReading> other) {
        other.forEach((vproc, row) -> {
            if (!sample.containsKey(vproc)) {
                throw new BadUsage(database(first(sample)) + " has no row for AMP " + vproc + ", which " + database(row)
                                + " has at " + row.place() + "; export all rows of each database")
                        .at(first(sample).place().toString());
            }
        });
    }

    private static boolean sameFigures(AmpReading one, AmpReading other) {
        return Readings.figures(one).equals(Readings.figures(other)) && one.getSkewPercent() == other.getSkewPercent();
    }

    private static FileReading first(NavigableMap<Integer, FileReading> sample) {
        return Objects.requireNonNull(sample.firstEntry()).getValue();
    }

    private static String database(FileReading row) {
        return Quoted.of(row.reading().getDatabase());
    }
}
