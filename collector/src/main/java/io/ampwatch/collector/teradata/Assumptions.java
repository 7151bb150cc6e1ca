package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Refusal;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Holds what AmpWatch assumes of Teradata, and what its configuration says, against one real system. */
final class Assumptions {
    private record Database(String name, long limit, long summed, int amps, int skewPercent, long hottest) {
        /** Each AMP's share is rounded. */
        boolean addsUp() {
            return Math.abs(limit - summed) <= Math.max(amps, limit / 1000);
        }

        /** The global soft limit that would allow its hottest AMP, in percent. */
        double softLimitShown() {
            return skewPercent == Contract.UNLIMITED_SKEW ? 0 : 100.0 * hottest * amps / limit - 100 - skewPercent;
        }
    }

    private final Source source;
    private final Link link;
    private final List<Database> databases = new ArrayList<>();

    Assumptions(Source source, Link link) {
        this.source = source;
        this.link = link;
    }

    Checkup timeZone() throws SQLException {
        List<ZoneOffset> seen = new ArrayList<>();
        link.read(
                Query.DOCTOR_CLOCK,
                row -> seen.add(ZoneOffset.ofHoursMinutes(
                        row.number("OffsetHours").intValue(),
                        row.number("OffsetMinutes").intValue())));
        ZoneOffset configured = source.zone().getRules().getOffset(Instant.now());
        return seen.contains(configured)
                ? Checkup.ok("time zone", "the session's is that of timeZone, " + source.zone())
                : Checkup.warn(
                        "time zone",
                        "the session's offset is " + seen + ", but that of timeZone is " + configured,
                        "Set timeZone for this system, or the times of aborts and collections will be off.");
    }

    Checkup limitsAddUp() throws SQLException {
        link.read(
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
        String scope = link.isOnOldRelease() ? "this release has no SKEW" : skewed + " of them with a SKEW";
        return databases.stream()
                .filter(database -> !database.addsUp())
                .findFirst()
                .map(
                        off -> Checkup.fail(
                                "limits",
                                Refusal.quote(off.name()) + ", with SKEW " + off.skewPercent() + ", has a limit of "
                                        + off.limit() + " bytes, but its AMPs' MaxPerm adds up to " + off.summed(),
                                "AmpWatch assumes that the two agree, so its limits are wrong for such databases. Please report this with your release."))
                .orElse(Checkup.ok(
                        "limits",
                        "MaxPerm adds up to the limit of all " + databases.size() + " databases (" + scope + ")"));
    }

    /** No SQL reads it, so only use above the configured limit can say anything. */
    Optional<Checkup> softLimit() {
        int configured = source.softLimitPercent();
        return databases.stream()
                .max(Comparator.comparingDouble(Database::softLimitShown))
                .map(fullest -> fullest.softLimitShown() > configured + 1
                        ? Checkup.warn(
                                "soft limit",
                                Refusal.quote(fullest.name())
                                        + " is above its limit unless the global soft limit is at least "
                                        + (int) fullest.softLimitShown() + "%",
                                "A load may have overshot. If not, set softLimitPercent to GlobalSpaceSoftLimitPercent of DBS Control.")
                        : Checkup.ok(
                                "soft limit",
                                "nothing contradicts " + configured + "%. Only DBS Control can confirm it"));
    }

    Checkup queriesAreLogged() throws SQLException {
        long before = link.rowsRead();
        link.read(Query.DOCTOR_LOG, row -> {});
        return link.rowsRead() > before
                ? Checkup.ok("query log", "it has entries from the last day")
                : Checkup.warn(
                        "query log",
                        "it has no entry from the last day, so no abort will be seen",
                        "Run BEGIN QUERY LOGGING ON ALL; or turn the errors feed off.");
    }
}
