package io.ampwatch.collector.simulator;

import static io.ampwatch.schemas.avro.SpaceKind.PERM;
import static io.ampwatch.schemas.avro.SpaceKind.SPOOL;
import static io.ampwatch.schemas.avro.SpaceKind.TEMP;

import io.ampwatch.collector.simulator.ParsedModify.Target;
import io.ampwatch.collector.simulator.StatementRefused.Reason;
import io.ampwatch.schemas.avro.HolderKind;
import io.ampwatch.schemas.avro.Release;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceKind;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A simulated system's databases, users and profiles, on which MODIFY statements can be tried. It follows Teradata's
 * manuals with arithmetic of its own, so that it can check the remedies. It was not compared with a live Teradata.
 */
public final class Hierarchy {
    /** A limit as a statement sets it. */
    public record Setting(long bytes, int skewPercent) {}

    /** What a statement without SKEW sets: DBS Control's default, unless a site has changed it. */
    private static final int DEFAULT_SKEW = 0;

    private final String system;
    private final int amps;
    private final int softLimitPercent;
    private final Database dbc;
    private final Map<String, Database> databases = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Profile> profiles = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private Release release = new Release(17, 20);

    /** At first there is only the user DBC, with {@code dbcBytes} as its perm, its spool and its temp. */
    public Hierarchy(String system, int amps, int softLimitPercent, long dbcBytes) {
        this.system = system;
        this.amps = amps;
        this.softLimitPercent = softLimitPercent;
        dbc = new Database("DBC", HolderKind.USER, null, amps, softLimitPercent);
        for (SpaceKind kind : SpaceKind.values()) {
            dbc.space(kind).modify(dbcBytes, DEFAULT_SKEW);
        }
        databases.put(dbc.name(), dbc);
    }

    /** Sets the release, which is 17.20 at first. */
    public void release(int major, int minor) {
        release = new Release(major, minor);
    }

    public Database dbc() {
        return dbc;
    }

    /** Adds an empty database or user with its owner's spool and temp. Its perm is new: the owner keeps its own. */
    public Database create(HolderKind kind, String name, Database owner, long permBytes) {
        Database database = new Database(name, kind, owner, amps, softLimitPercent);
        database.space(PERM).modify(permBytes, DEFAULT_SKEW);
        for (SpaceKind inherited : List.of(SPOOL, TEMP)) {
            database.space(inherited).modify(owner.space(inherited).limitBytes(), DEFAULT_SKEW);
        }
        databases.put(name, database);
        return database;
    }

    /** Adds a profile that has no limits and no members yet. */
    public Profile profile(String name, Database creator) {
        Profile profile = new Profile(name, creator);
        profiles.put(name, profile);
        return profile;
    }

    /** Every database and user, by name. */
    public List<Database> databases() {
        return List.copyOf(databases.values());
    }

    /** Every limit, under a key such as {@code USER ETL SPOOL}. Later changes leave the map as it is. */
    public SortedMap<String, Setting> limits() {
        SortedMap<String, Setting> limits = new TreeMap<>();
        for (Database database : databases.values()) {
            for (SpaceKind kind : SpaceKind.values()) {
                Space space = database.space(kind);
                limits.put(
                        database.kind() + " " + database.name() + " " + kind,
                        new Setting(space.limitBytes(), space.skewPercent()));
            }
        }
        for (SpaceKind kind : List.of(SPOOL, TEMP)) {
            profiles.forEach((name, profile) ->
                    limits.put("PROFILE " + name + " " + kind, new Setting(profile.limitBytes(kind), 0)));
        }
        return limits;
    }

    /**
     * Runs the MODIFY statements of a script in order, and skips its comments.
     *
     * @throws StatementRefused at the first that Teradata would refuse. Those before it stay in force, unless the
     *     script could not be parsed
     */
    public void execute(String script) {
        for (ParsedModify statement : ParsedModify.all(script)) {
            if (statement.target() == Target.PROFILE) {
                modify(named(profiles, statement), statement);
            } else {
                modify(named(databases, statement), statement);
            }
        }
    }

    /** Reports the release and every space, as a live collector would. */
    public void round(Instant at, Duration interval, Consumer<SpaceEvent> out) {
        out.accept(new SpaceEvent(system, release));
        report(at, (int) interval.toSeconds(), List.of(), out);
    }

    /** Reports every space, as an export of the whole system would. An export does not name the release. */
    public void export(Instant at, Consumer<SpaceEvent> out) {
        report(at, 0, List.of(SpaceKind.values()), out);
    }

    private void report(Instant at, int intervalSeconds, List<SpaceKind> exportedKinds, Consumer<SpaceEvent> out) {
        for (Database database : databases.values()) {
            for (SpaceKind kind : SpaceKind.values()) {
                out.accept(new SpaceEvent(system, database.sample(kind, at)));
            }
        }
        int spaces = databases.size() * SpaceKind.values().length;
        out.accept(new SpaceEvent(system, new RoundEnd(at, spaces, false, intervalSeconds, exportedKinds)));
    }

    private static <T> T named(Map<String, T> all, ParsedModify statement) {
        T found = all.get(statement.name());
        if (found == null) {
            throw new StatementRefused(Reason.NO_SUCH_NAME, statement.text());
        }
        return found;
    }

    private static void modify(Profile profile, ParsedModify statement) {
        statement.require(
                statement.bytes() <= profile.creator().space(statement.kind()).limitBytes(), Reason.ABOVE_OWNER);
        profile.limit(statement.kind(), statement.bytes());
    }

    private void modify(Database database, ParsedModify statement) {
        statement.require(statement.skewPercent() == null || hasSkew(), Reason.SYNTAX);
        statement.require(
                (statement.target() == Target.USER) == (database.kind() == HolderKind.USER), Reason.WRONG_KIND);
        int skewPercent = Objects.requireNonNullElse(statement.skewPercent(), DEFAULT_SKEW);
        if (statement.kind() == PERM) {
            tradePermWithOwner(database, skewPercent, statement);
        } else {
            long cap = database.owner().space(statement.kind()).limitBytes();
            statement.require(database.isRoot() || statement.bytes() <= cap, Reason.ABOVE_OWNER);
        }
        database.space(statement.kind()).modify(statement.bytes(), skewPercent);
    }

    /** What a database gains, its immediate owner loses, and the other way round. DBC has nobody to trade with. */
    private static void tradePermWithOwner(Database database, int skewPercent, ParsedModify statement) {
        Space perm = database.space(PERM);
        Space owner = database.owner().space(PERM);
        long gain = statement.bytes() - perm.limitBytes();
        boolean tighter = gain < 0 || skewPercent < perm.skewPercent();
        statement.require(!tighter || perm.wouldFit(statement.bytes(), skewPercent), Reason.BELOW_CURRENT_PERM);
        statement.require(gain == 0 || !database.isRoot(), Reason.OWNER_LACKS_PERM);
        statement.require(gain <= 0 || owner.canSpare(gain), Reason.OWNER_LACKS_PERM);
        owner.modify(owner.limitBytes() - gain, owner.skewPercent());
    }

    private boolean hasSkew() {
        return release.getMajor() > 16 || (release.getMajor() == 16 && release.getMinor() >= 10);
    }
}
