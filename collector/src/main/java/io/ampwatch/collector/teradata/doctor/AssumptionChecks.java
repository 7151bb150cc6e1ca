package io.ampwatch.collector.teradata.doctor;

import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.feeds.OwnersAndProfiles;
import io.ampwatch.collector.teradata.jdbc.Query;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.text.Quoted;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Checks what AmpWatch assumes of Teradata, and what its configuration says, against one real system. */
final class AssumptionChecks {

    private record Database(String name, long limit, long summed, int amps, int skewPercent, long hottest) {
        /** The sum may be slightly off, since each AMP's share is rounded. */
        boolean addsUp() {
            return Math.abs(limit - summed) <= Math.max(amps, limit / 1000);
        }

        /** The global soft limit that would allow its hottest AMP, in percent. */
        double softLimitShown() {
            return skewPercent == Contract.UNLIMITED_SKEW ? 0 : 100.0 * hottest * amps / limit - 100 - skewPercent;
        }
    }

    private final Source source;
    private final TeradataSession session;
    private final List<Database> databases = new ArrayList<>();

    AssumptionChecks(Source source, TeradataSession session) {
        this.source = source;
        this.session = session;
    }

    CheckResult timeZone() throws SQLException {
        List<ZoneOffset> seen = new ArrayList<>();
        session.read(Query.DOCTOR_CLOCK, row -> {
            int hours = row.number("OffsetHours").intValue();
            int minutes = row.number("OffsetMinutes").intValue();
            seen.add(ZoneOffset.ofHoursMinutes(hours, hours < 0 ? -Math.abs(minutes) : minutes));
        });
        ZoneOffset configured = source.zone().getRules().getOffset(Instant.now());
        return seen.contains(configured)
                ? CheckResult.ok("time zone", "the session's is that of timeZone, " + source.zone())
                : CheckResult.warn(
                        "time zone",
                        "the session's offset is " + seen + ", but that of timeZone is " + configured,
                        "Set timeZone for this system, or the times of aborts and collections will be off.");
    }

    CheckResult profilesCoverAllUsers(OwnersAndProfiles holders) throws SQLException {
        holders.readProfiles(session);
        List<String> users = holders.users();
        long listed = users.stream().filter(holders::knowsProfileOf).count();
        String counts = "Dbase lists " + listed + " of the " + users.size() + " users in DatabasesV";
        return listed == users.size() && listed > 0
                ? CheckResult.ok("profiles", counts)
                : CheckResult.warn(
                        "profiles",
                        counts,
                        "Remedies cannot name the other users' profiles. Check that the user, and any copy of a view, sees all rows.");
    }

    /** A copy of the view that was made before an upgrade may lack columns that the release has. */
    CheckResult skewIsRead() throws SQLException {
        if (!session.leavesLinesOut(Query.SPACE)) {
            return CheckResult.ok("SKEW", "no column of it is left out");
        }
        return !session.predatesSkew()
                ? CheckResult.warn(
                        "SKEW",
                        "the release has it, but DiskSpaceV lacks its columns, so it counts as 0 and alerts may come early",
                        "Add PermSkew, SpoolSkew and TempSkew to the copy of the view.")
                : CheckResult.ok("SKEW", "this release has none");
    }

    CheckResult limitsAddUp() throws SQLException {
        session.read(
                Query.DOCTOR_LIMITS,
                row -> databases.add(new Database(
                        row.text("DatabaseName"),
                        row.count("PermSpace"),
                        row.count("SummedPerm"),
                        (int) row.count("Amps"),
                        (int) row.count("PermSkew"),
                        row.count("HottestAmpPerm"))));
        long skewed = databases.stream()
                .filter(database -> database.skewPercent() > 0)
                .count();
        String scope =
                session.leavesLinesOut(Query.DOCTOR_LIMITS) ? "the view has no SKEW" : skewed + " of them with a SKEW";
        return databases.stream()
                .filter(database -> !database.addsUp())
                .findFirst()
                .map(
                        off -> CheckResult.fail(
                                "limits",
                                Quoted.of(off.name()) + ", with SKEW " + off.skewPercent() + ", has a limit of "
                                        + off.limit() + " bytes, but its AMPs' MaxPerm adds up to " + off.summed(),
                                "AmpWatch assumes that the two agree, so its limits are wrong for such databases. Please report this with your release."))
                .orElse(CheckResult.ok(
                        "limits",
                        "MaxPerm adds up to the limit of all " + databases.size() + " databases (" + scope + ")"));
    }

    /** No SQL can read the global soft limit, so only use above the configured one can show it to be wrong. */
    Optional<CheckResult> softLimit() {
        int configured = source.softLimitPercent();
        return databases.stream()
                .max(Comparator.comparingDouble(Database::softLimitShown))
                .map(fullest -> fullest.softLimitShown() > configured + 1
                        ? CheckResult.warn(
                                "soft limit",
                                Quoted.of(fullest.name())
                                        + " is above its limit unless the global soft limit is at least "
                                        + (int) fullest.softLimitShown() + "%",
                                "A load may have overshot. If not, set softLimitPercent to GlobalSpaceSoftLimitPercent of DBS Control.")
                        : CheckResult.ok(
                                "soft limit",
                                "nothing contradicts " + configured + "%. Only DBS Control can confirm it"));
    }

    CheckResult queriesAreLogged() throws SQLException {
        long before = session.rowsRead();
        session.read(Query.DOCTOR_LOG, row -> {});
        return session.rowsRead() > before
                ? CheckResult.ok("query log", "it has entries from the last day")
                : CheckResult.warn(
                        "query log",
                        "it has no entry from the last day, so no abort will be seen",
                        "Run BEGIN QUERY LOGGING ON ALL; or turn the errors feed off.");
    }
}
