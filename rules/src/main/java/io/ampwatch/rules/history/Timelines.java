package io.ampwatch.rules.history;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.ampwatch.rules.evaluation.Store;
import io.ampwatch.schemas.avro.HistoryBlock;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.Series;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.avro.Usage;
import io.ampwatch.schemas.names.Names;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The history of all series at one resolution. Its keys begin with the system's, and a series' blocks lie together. */
public record Timelines(Store<HistoryBlock> blocks, Resolution resolution) {
    private static final int BLOCKS_AT_ONCE = 64;

    public static Series series(SpaceStatus space) {
        Holder holder = space.getHolder();
        return new Series(
                space.getSystem(),
                space.getDatabase(),
                space.getKind(),
                null,
                holder == null ? null : holder.getOwner());
    }

    /** How the keys of a system's series of one kind begin. Without a kind, those are its tables and its sum of all kinds. */
    public static String prefix(String system, @Nullable SpaceKind kind) {
        return Names.systemKey(system) + (kind == null ? "" : Names.label(kind)) + '\t';
    }

    /** How the keys of a series' blocks begin. A tab parts the names, since they hold no control character. */
    public static String prefix(Series series) {
        return prefix(series.getSystem(), series.getKind())
                + Names.fold(requireNonNullElse(series.getDatabase(), ""))
                + '\t'
                + Names.fold(requireNonNullElse(series.getTable(), ""))
                + '\t';
    }

    public String key(HistoryBlock block) {
        return key(block.getSeries(), block.getPeriods().get(0).getAt());
    }

    /** Returns false if the history held all of the period already. */
    public boolean add(Series series, Usage period) {
        return merge(series, List.of(period));
    }

    /** Reads and writes each block once, however many of the periods fall into it. */
    public void addAll(Series series, List<Usage> periods) {
        periods.stream()
                .collect(groupingBy(period -> resolution.block(period.getAt()), TreeMap::new, toList()))
                .values()
                .forEach(ofOneBlock -> merge(series, ofOneBlock));
    }

    /** The periods whose last sample lies in the span, oldest first. The end is part of it. */
    public List<Usage> of(Series series, Instant from, Instant to) {
        return blocks(prefix(series), key(series, from))
                .takeWhile(block -> key(block).compareTo(key(series, to)) <= 0)
                .flatMap(block -> block.getPeriods().stream())
                .filter(period ->
                        !period.getAt().isBefore(from) && !period.getAt().isAfter(to))
                .toList();
    }

    /** Hands over each series with the prefix, one at a time, as one block with all of its periods. */
    public void forEachSeries(String prefix, Consumer<HistoryBlock> each) {
        join(blocks(prefix, prefix), each);
    }

    /** A series as one block, from the stored block that holds this time on; empty if it ended before that. */
    public Optional<HistoryBlock> since(Series series, Instant from) {
        List<HistoryBlock> joined = new ArrayList<>();
        join(blocks(prefix(series), key(series, from)), joined::add);
        return joined.stream().findFirst();
    }

    /** The oldest block of each series with the prefix. The others are not read. */
    public Stream<HistoryBlock> firstBlocks(String prefix) {
        return firstOfEach(prefix, Timelines::prefix);
    }

    /** The name of each system that has a history. */
    public Stream<String> systems() {
        return firstOfEach("", series -> Names.systemKey(series.getSystem()))
                .map(block -> block.getSeries().getSystem());
    }

    /** What follows a group's prefix in a key is a digit, a small letter or a tab, and so sorts before a tilde. */
    private Stream<HistoryBlock> firstOfEach(String prefix, Function<Series, String> group) {
        return Stream.iterate(
                        blocks.first(prefix, 1),
                        first -> !first.isEmpty(),
                        first -> blocks.range(prefix, group.apply(first.get(0).getSeries()) + '~', 1))
                .flatMap(List::stream);
    }

    private static void join(Stream<HistoryBlock> blocks, Consumer<HistoryBlock> each) {
        HistoryBlock joined = null;
        for (HistoryBlock block : (Iterable<HistoryBlock>) blocks::iterator) {
            if (joined != null && prefix(joined.getSeries()).equals(prefix(block.getSeries()))) {
                joined.setSeries(latest(joined, block.getSeries(), Instant.MAX));
                joined.getPeriods().addAll(block.getPeriods());
            } else {
                Optional.ofNullable(joined).ifPresent(each);
                joined = new HistoryBlock(block.getSeries(), new ArrayList<>(block.getPeriods()));
            }
        }
        Optional.ofNullable(joined).ifPresent(each);
    }

    private boolean merge(Series series, List<Usage> ofOneBlock) {
        Instant newest =
                ofOneBlock.stream().map(Usage::getAt).max(Instant::compareTo).orElseThrow();
        String key = key(series, newest);
        HistoryBlock before = blocks.get(key);
        TreeMap<Instant, Usage> periods = new TreeMap<>();
        if (before != null) {
            before.getPeriods().forEach(known -> periods.put(resolution.start(known), known));
        }
        ofOneBlock.forEach(period -> periods.merge(resolution.start(period), period, Usages::merge));
        HistoryBlock after = new HistoryBlock(
                before == null ? series : latest(before, series, newest), List.copyOf(periods.values()));
        if (Objects.equals(after, before)) {
            return false;
        }
        blocks.put(key, after);
        return true;
    }

    private String key(Series series, Instant time) {
        return prefix(series) + resolution.block(time);
    }

    /** Reads a few blocks at a time. */
    private Stream<HistoryBlock> blocks(String prefix, String from) {
        return blocks.stream(prefix, from, this::key, BLOCKS_AT_ONCE);
    }

    /** The names as the later of the two spells them, and the latest owner that is known. */
    private static Series latest(HistoryBlock known, Series other, Instant otherAt) {
        boolean otherIsLater = !otherAt.isBefore(
                known.getPeriods().get(known.getPeriods().size() - 1).getAt());
        Series later = otherIsLater ? other : known.getSeries();
        Series earlier = otherIsLater ? known.getSeries() : other;
        return later.getOwner() != null
                ? later
                : new Series(
                        later.getSystem(), later.getDatabase(), later.getKind(), later.getTable(), earlier.getOwner());
    }
}
