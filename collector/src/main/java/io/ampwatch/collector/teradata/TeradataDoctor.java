package io.ampwatch.collector.teradata;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.TableContract;
import io.ampwatch.schemas.refusals.Refusal;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Tries one system as the collector would use it. It sends nothing on, and logs on once. */
public final class TeradataDoctor {
    private static final Map<String, List<Query>> QUERIES = Map.of(
            "space",
            List.of(Query.SPACE),
            "sessions",
            List.of(Query.SESSIONS),
            "errors",
            List.of(Query.ERRORS),
            "counters",
            List.of(Query.COUNTERS),
            "tables",
            List.of(Query.MAPS, Query.TABLES),
            "statistics",
            List.of(Query.STATISTICS),
            "estimates",
            List.of(Query.ESTIMATE));

    private interface Probe {
        Checkup run() throws SQLException;
    }

    private final Source source;
    private final Link link;
    private final Consumer<Checkup> out;
    private final List<String> refused = new ArrayList<>();
    private int counted;

    private TeradataDoctor(Source source, Link link, Consumer<Checkup> out) {
        this.source = source;
        this.link = link;
        this.out = out;
    }

    public static void examine(Source source, boolean withTables, Consumer<Checkup> out) {
        Logon logon;
        try {
            logon = new Logon(source);
        } catch (Refusal e) {
            out.accept(Checkup.fail("driver", "it cannot be loaded", String.valueOf(e.getMessage())));
            return;
        }
        out.accept(Checkup.ok("driver", "version " + logon.driverVersion()));
        try (Link link = new Link(logon, source.settings().timeoutSeconds(), System::nanoTime)) {
            new TeradataDoctor(source, link, out).examine(withTables);
        }
    }

    private void examine(boolean withTables) {
        if (!logOn()) {
            return;
        }
        for (Lane lane : Lane.of(source, Checker::new)) {
            link.setTimeoutSeconds(lane.timeoutSeconds());
            lane.feeds().stream()
                    .filter(feed ->
                            feed.getValue() > 0 && (withTables || !lane.name().equals("tables")))
                    .forEach(feed -> probe(
                            feed.getKey().name(),
                            QUERIES.getOrDefault(feed.getKey().name(), List.of()),
                            () -> round(feed.getKey(), feed.getValue())));
        }
        Assumptions assumptions = new Assumptions(source, link);
        Holders holders = new Holders(source.system());
        probe("owners", List.of(Query.OWNERS), () -> {
            holders.readOwners(link);
            return Checkup.ok("owners", "remedies can name owners");
        });
        probe("profiles", List.of(Query.PROFILES), () -> assumptions.profilesCoverAllUsers(holders));
        probe("SKEW", List.of(), assumptions::skewIsRead);
        probe("time zone", List.of(), assumptions::timeZone);
        probe("limits", List.of(Query.DOCTOR_LIMITS), assumptions::limitsAddUp);
        assumptions.softLimit().ifPresent(out);
        if (source.settings().intervalSeconds().errors() > 0) {
            probe("query log", List.of(Query.DOCTOR_LOG), assumptions::queriesAreLogged);
        }
    }

    private boolean logOn() {
        try {
            String version = link.connect().getMetaData().getDatabaseProductVersion();
            String url = source.settings().url().toUpperCase(Locale.ROOT);
            out.accept(Checkup.ok("logon", "release " + version + ", query band set"));
            if (url.startsWith("JDBC:TERADATA:") && !url.contains("SSLMODE=VERIFY")) {
                out.accept(Checkup.warn(
                        "encryption",
                        "the server's certificate is not verified",
                        "Add SSLMODE=VERIFY-FULL to the url, where the system has TLS."));
            }
            return true;
        } catch (SQLException e) {
            out.accept(
                    Checkup.fail(
                            "logon",
                            link.describe(e),
                            "Check url, user and password, LOGMECH in the url, and that this host reaches port 1025 or 443. Renew a password that has expired. Each try with a wrong password counts towards locking the account."));
            return false;
        }
    }

    private Checkup round(Feed feed, int intervalSeconds) throws SQLException {
        refused.clear();
        if (feed instanceof SpaceFeed) {
            // The first round reads every AMP's rows, and so costs far more than those that follow.
            feed.read(Instant.now(), link);
        }
        Duration spent = link.spent();
        long rows = link.rowsRead();
        feed.read(Instant.now(), link).announce(intervalSeconds);
        double seconds = link.spent().minus(spent).toMillis() / 1000.0;
        double percent = 100 * seconds / intervalSeconds;
        String cost = String.format(
                Locale.ROOT,
                "%,d rows in %.2f s, which is %.2f%% of its interval",
                link.rowsRead() - rows,
                seconds,
                percent);
        if (!refused.isEmpty()) {
            return Checkup.fail(
                    feed.name(),
                    refused.get(0),
                    "The service would set this aside as a dead letter. Please report it.");
        }
        if (feed instanceof CountersFeed && counted == 0) {
            return Checkup.warn(
                    feed.name(),
                    "no table's changes are counted; " + cost,
                    "Run BEGIN QUERY LOGGING WITH USECOUNT ON <database>; until then sizes stand in.");
        }
        boolean fits =
                percent <= source.settings().budgetPercent() * (feed instanceof SpaceFeed ? 1 : Budget.MOST_FOR_ONE);
        return fits
                ? Checkup.ok(feed.name(), cost)
                : Checkup.warn(
                        feed.name(),
                        cost,
                        "It will be read less often, or by a watch list. Raise budgetPercent to read it more.");
    }

    private void probe(String subject, List<Query> queries, Probe probe) {
        try {
            out.accept(probe.run());
        } catch (SQLException e) {
            out.accept(Checkup.fail(subject, link.describe(e), mend(subject, queries, e)));
        }
    }

    /** Tries each view by itself, to name all the rights that are lacking and no others. */
    private String mend(String subject, List<Query> queries, SQLException failure) {
        String views = source.settings().viewsDatabase();
        List<String> steps = new ArrayList<>();
        for (Grant grant : Grant.all(views, requireNonNullElse(source.settings().user(), "ampwatch"))) {
            if (queries.stream().anyMatch(query -> grant.isNeededBy(query, views))) {
                lacking(grant, failure).ifPresent(steps::add);
            }
        }
        if (steps.isEmpty()) {
            steps.add(
                    Link.isUnknownName(failure)
                            ? "A copy of a view lacks a column: compare it with 'ampwatch doctor --sql'."
                            : "If it timed out, raise timeoutSeconds. If a view is empty, the user may see only its own objects.");
        }
        return String.join(" ", steps)
                + (QUERIES.containsKey(subject) && !subject.equals("space")
                        ? " Or turn it off with intervalSeconds: {" + subject + ": 0}."
                        : "");
    }

    private Optional<String> lacking(Grant grant, SQLException failure) {
        if (grant.isOnFunction()) {
            return Optional.of(grant.sql() + " Session sampling must be on too (SET SESSION RATE).");
        }
        if (grant.isForEachDatabase()) {
            return Optional.of(grant.sql());
        }
        try {
            link.run(grant.probe(), row -> {});
            return Optional.empty();
        } catch (SQLException e) {
            if (!Link.isUnknownName(e)) {
                return Optional.of(grant.sql());
            }
            // An old release has no MapsV, which is no cause of a failure of another kind.
            return Optional.of(grant.object() + " does not exist or lacks a column: check viewsDatabase.")
                    .filter(advice -> Link.isUnknownName(failure));
        }
    }

    /** Holds events against the contract, as the service would, and sends them nowhere. */
    private final class Checker implements Outlet {
        @Override
        public void space(SpaceEvent event) {
            note(() -> Contract.check(event, Instant.now()));
        }

        @Override
        public void table(TableEvent event) {
            if (event.getEvent() instanceof TableReading table && table.getCounters() instanceof ChangeCounters) {
                counted++;
            }
            note(() -> TableContract.check(event, Instant.now()));
        }

        @Override
        public void flush() {}
    }

    private void note(Runnable check) {
        try {
            check.run();
        } catch (Refusal e) {
            if (refused.isEmpty()) {
                refused.add(String.valueOf(e.getMessage()));
            }
        }
    }
}
