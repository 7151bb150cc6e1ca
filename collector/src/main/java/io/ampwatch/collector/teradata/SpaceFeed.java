package io.ampwatch.collector.teradata;

import io.ampwatch.collector.Events;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.names.Names;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Perm, spool and temp. One query finds the databases that have changed, and only their rows per AMP are read. */
final class SpaceFeed implements Feed {
    private static final int BATCH = 100;

    /** A longer list of names costs more to parse than it saves. */
    private static final int LONGEST_WATCH_LIST = 1000;

    private record Summary(String database, int amps, boolean hasPerm, BigDecimal fingerprint) {}

    private final Source source;
    private final Events out;
    private final AbortSigns signs;
    private final Holders holders;
    private final SpacePace pace = new SpacePace();
    private final Map<String, KnownSpaces> known = new HashMap<>();
    private int sent;
    private double readShare = 1;

    SpaceFeed(Source source, Events out, AbortSigns signs) {
        this.source = source;
        this.out = out;
        this.signs = signs;
        holders = new Holders(source.system());
    }

    @Override
    public String name() {
        return "space";
    }

    /** So that a collector that never gets in is reported as silent too. */
    @Override
    public void turnOn(Instant at) {
        out.space(new SpaceEvent(
                source.system(),
                new RoundEnd(
                        at,
                        0,
                        true,
                        source.settings().intervalSeconds().space()
                                + source.settings().timeoutSeconds(),
                        List.of())));
    }

    @Override
    public Ending read(Instant at, Link link) throws SQLException {
        boolean all = pace.allIsDue();
        Duration deadline = link.spent().plus(allowance());
        readShare = 1;
        sent = 0;
        List<Summary> summaries = summaries(link, all ? List.of() : watchList(at));
        link.release().ifPresent(release -> out.space(new SpaceEvent(source.system(), release)));
        holders.refresh(at, link);
        summaries.removeIf(summary -> !summary.hasPerm() && !holders.mayBeUser(summary.database()));
        if (all) {
            known.keySet()
                    .retainAll(summaries.stream()
                            .map(summary -> Names.fold(summary.database()))
                            .collect(Collectors.toSet()));
        }
        List<String> changed = sendUnchanged(summaries, at);
        int amps = summaries.stream().mapToInt(Summary::amps).max().orElse(0);
        for (int from = 0; from < changed.size(); from += BATCH) {
            if (from > 0 && link.spent().compareTo(deadline) > 0) {
                readShare = (double) from / changed.size();
                break;
            }
            fetch(link, changed.subList(from, Math.min(changed.size(), from + BATCH)), at, amps);
        }
        boolean partial = !all || readShare < 1;
        return seconds -> {
            out.space(new SpaceEvent(source.system(), new RoundEnd(at, sent, partial, seconds, List.of())));
            signs.noteRoundOfSpace();
        };
    }

    /** A round that was cut short counts with what all of it would have cost. */
    @Override
    public Duration interval(Duration cost, Budget budget, Duration shortest) {
        return pace.after(Duration.ofMillis((long) (cost.toMillis() / readShare)), budget.leftForSpace(), shortest);
    }

    @Override
    public Duration nextCost(Duration last) {
        return pace.nextCost();
    }

    /** A round that takes much longer than was announced ends as partial, before it could pass for silence. */
    private Duration allowance() {
        return Duration.ofSeconds(source.settings().intervalSeconds().space())
                .plus(pace.nextCost().multipliedBy(2));
    }

    private List<Summary> summaries(Link link, List<String> names) throws SQLException {
        List<Summary> summaries = new ArrayList<>();
        link.read(Query.SPACE_SUMMARY, names, row -> {
            String database = row.text("DatabaseName");
            int amps = (int) row.count("Amps");
            holders.noteFreePerm(database, row.count("LeastFreePerm") * amps);
            summaries.add(
                    new Summary(database, amps, row.number("LimitAndUse").signum() > 0, row.number("Fingerprint")));
        });
        if (summaries.isEmpty()) {
            throw new SQLException("DiskSpaceV shows no database to this user");
        }
        return summaries;
    }

    private List<String> watchList(Instant at) {
        return Stream.concat(
                        Stream.of("DBC"),
                        known.values().stream()
                                .filter(spaces -> isWatched(spaces.database(), at))
                                .sorted(Comparator.comparing((KnownSpaces spaces) ->
                                                source.batchUsers().matches(spaces.database()))
                                        .thenComparing(KnownSpaces::watchedUntil)
                                        .reversed())
                                .map(KnownSpaces::database))
                .distinct()
                .limit(LONGEST_WATCH_LIST)
                .toList();
    }

    private boolean isWatched(String database, Instant at) {
        KnownSpaces spaces = known.get(Names.fold(database));
        return database.equalsIgnoreCase("DBC")
                || source.batchUsers().matches(database)
                || (spaces != null && spaces.watchedUntil().isAfter(at));
    }

    /** Gives the others: the watched ones first, then those that have waited longest. */
    private List<String> sendUnchanged(List<Summary> summaries, Instant at) {
        List<String> changed = new ArrayList<>();
        for (Summary summary : summaries) {
            KnownSpaces spaces = known.get(Names.fold(summary.database()));
            if (spaces != null && spaces.fingerprint().compareTo(summary.fingerprint()) == 0) {
                send(spaces.samples(), at);
            } else {
                changed.add(summary.database());
            }
        }
        changed.sort(Comparator.comparing((String database) -> !isWatched(database, at))
                .thenComparing(database -> Optional.ofNullable(known.get(Names.fold(database)))
                        .map(KnownSpaces::readAt)
                        .orElse(Instant.MIN)));
        return changed;
    }

    private void fetch(Link link, List<String> databases, Instant at, int amps) throws SQLException {
        Groups<SpaceRows> groups = new Groups<>(rows -> {
            List<SpaceSample> samples = rows.samples(at, amps);
            KnownSpaces before = known.get(Names.fold(rows.database()));
            List<SpaceSample> earlier = before == null ? List.of() : before.samples();
            for (int kind = 0; kind < samples.size(); kind++) {
                signs.compare(earlier.isEmpty() ? null : earlier.get(kind), samples.get(kind));
            }
            known.put(Names.fold(rows.database()), KnownSpaces.of(rows, samples, at, before));
            send(samples, at);
        });
        link.read(Query.SPACE, databases, row -> {
            String database = row.text("DatabaseName");
            groups.of(Names.fold(database), () -> new SpaceRows(database)).add(row);
        });
        groups.end();
    }

    private void send(List<SpaceSample> samples, Instant at) {
        for (SpaceSample sample : samples) {
            if (sample.getKind() == SpaceKind.PERM || holders.mayBeUser(sample.getDatabase())) {
                sample.setSampledAt(at);
                sample.setHolder(holders.of(sample.getDatabase()));
                out.space(new SpaceEvent(source.system(), sample));
                sent++;
            }
        }
    }
}
