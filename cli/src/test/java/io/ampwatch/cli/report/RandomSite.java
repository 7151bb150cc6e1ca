package io.ampwatch.cli.report;

import io.ampwatch.collector.simulator.Database;
import io.ampwatch.collector.simulator.Hierarchy;
import io.ampwatch.collector.simulator.Profile;
import io.ampwatch.collector.simulator.Space;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.SpaceKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;

/** A random tree of databases and users, some idle and some in trouble, with loads that run on it. */
final class RandomSite {
    final Hierarchy teradata;
    final int softLimitPercent;

    private final Random random;
    private final int amps;
    private final boolean hasSkew;
    private final double scale;
    private final List<Runnable> loads = new ArrayList<>();

    RandomSite(Random random) {
        this.random = random;
        amps = pick(List.of(1, 2, 3, 4, 7, 12));
        hasSkew = chance(0.85);
        softLimitPercent = hasSkew && chance(0.3) ? pick(List.of(5, 10, 20)) : 0;
        scale = Math.pow(10, 3 + random.nextInt(10));
        teradata = new Hierarchy("prod", amps, softLimitPercent, (long) (scale * amps * 1000));
        if (!hasSkew) {
            teradata.release(15, 10);
        }
        Space dbc = teradata.dbc().space(SpaceKind.PERM);
        dbc.modify(size(), 0);
        dbc.hold(bytes(dbc.limitBytes(), 0, chance(0.12) ? between(0.7, 1) : between(0.2, 0.65), evenness()));
        grow(4 + random.nextInt(9));
    }

    /** Runs each load for one interval. */
    void step() {
        loads.forEach(Runnable::run);
    }

    private void grow(int count) {
        Profile profile = teradata.profile("Night", teradata.dbc()).limit(SpaceKind.SPOOL, size());
        List<Database> all = new ArrayList<>(List.of(teradata.dbc()));
        for (int i = 0; i < count; i++) {
            // The newest is a likely owner, which makes deep trees.
            Database owner = chance(0.4) ? all.get(all.size() - 1) : pick(all);
            HolderKind kind = chance(0.3) ? HolderKind.USER : HolderKind.DATABASE;
            Database database = teradata.create(kind, pick(List.of("db", "Mart \"", "-- x; ")) + i, owner, 0);
            fillPerm(database.space(SpaceKind.PERM));
            limitSpoolAndTemp(database);
            if (kind == HolderKind.USER) {
                work(database, profile);
            }
            all.add(database);
        }
        if (chance(0.3)) {
            teradata.create(HolderKind.DATABASE, "Spool_Reserve", pick(all), size());
        }
    }

    private void fillPerm(Space perm) {
        if (chance(0.2)) {
            // An owner without perm, which now and then holds data all the same.
            perm.hold(bytes(size(), 0, chance(0.1) ? 0.1 : 0, 1));
            return;
        }
        perm.modify(size(), hasSkew && chance(0.3) ? pick(List.of(10, 50, 200, 10_000)) : 0);
        double evenness = evenness();
        double fill = chance(0.3) ? between(0.86, chance(0.1) ? 1.3 : 1) : Math.pow(between(0, 0.92), 2);
        long[] held = bytes(perm.limitBytes(), perm.skewPercent(), fill, evenness);
        perm.hold(held);
        if (chance(0.2)) {
            long[] batch = bytes(perm.limitBytes(), perm.skewPercent(), between(0.002, 0.05), evenness);
            loads.add(() -> perm.grow(batch));
        } else if (chance(0.2)) {
            long[] staged = bytes(perm.limitBytes(), perm.skewPercent(), between(0.3, 0.99), evenness);
            loads.add(() -> comeAndGo(perm, staged, held));
        }
    }

    private void limitSpoolAndTemp(Database database) {
        for (SpaceKind kind : List.of(SpaceKind.SPOOL, SpaceKind.TEMP)) {
            Space space = database.space(kind);
            space.modify(Math.min(space.limitBytes(), size()), 0);
        }
    }

    private void work(Database user, Profile profile) {
        boolean member = chance(0.4);
        if (member) {
            profile.add(user);
        }
        SpaceKind kind = member || chance(0.7) ? SpaceKind.SPOOL : SpaceKind.TEMP;
        Space space = user.space(kind);
        long limit = member ? teradata.limits().get("PROFILE Night SPOOL").bytes() : space.limitBytes();
        space.hold(bytes(limit, 0, between(0.75, 1), evenness()));
    }

    /** A staging load, which a sample may see or only the peak columns. */
    private void comeAndGo(Space space, long[] staged, long[] held) {
        if (chance(0.3)) {
            space.hold(staged);
        }
        if (chance(0.7)) {
            space.hold(held);
        }
    }

    /** Use that fills the nearer of the two limits so far, with every AMP but the first at a share of the first's. */
    private long[] bytes(long limit, int skewPercent, double fill, double evenness) {
        double byAmp = (double) limit / amps * (100 + skewPercent) / 100;
        double hottest = fill * Math.min(byAmp, limit / (1 + (amps - 1) * evenness));
        return LongStream.range(0, amps)
                .map(amp -> (long) (amp == 0 ? hottest : hottest * evenness))
                .toArray();
    }

    /** It seldom divides by the AMPs. */
    private long size() {
        return (long) (scale * amps * Math.pow(10, between(0, 1.2)));
    }

    private double evenness() {
        return chance(0.3) ? between(0, 0.8) : between(0.97, 1);
    }

    private double between(double low, double high) {
        return random.nextDouble(low, high);
    }

    private boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
