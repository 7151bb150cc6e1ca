package io.ampwatch.collector.teradata.doctor;

import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.feeds.FeedGroup;
import io.ampwatch.collector.teradata.feeds.OwnersAndProfiles;
import io.ampwatch.collector.teradata.jdbc.Logon;
import io.ampwatch.collector.teradata.jdbc.Query;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import io.ampwatch.schemas.refusals.BadUsage;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** Tries one system as the collector would use it. It logs on once, and sends nothing to Kafka. */
public final class TeradataDoctor {
    private interface Probe {
        CheckResult run() throws SQLException;
    }

    private final Source source;
    private final TeradataSession session;
    private final Consumer<CheckResult> out;

    private TeradataDoctor(Source source, TeradataSession session, Consumer<CheckResult> out) {
        this.source = source;
        this.session = session;
        this.out = out;
    }

    public static void examine(Source source, boolean withTables, Consumer<CheckResult> out) {
        Logon logon;
        try {
            logon = new Logon(source);
        } catch (BadUsage e) {
            out.accept(CheckResult.fail("driver", "it cannot be loaded", String.valueOf(e.getMessage())));
            return;
        }
        out.accept(CheckResult.ok("driver", "version " + logon.driverVersion()));
        try (TeradataSession session =
                new TeradataSession(logon, source.settings().timeoutSeconds(), System::nanoTime)) {
            new TeradataDoctor(source, session, out).examine(withTables);
        }
    }

    private void examine(boolean withTables) {
        if (!logOn()) {
            return;
        }
        FeedTrial trial = new FeedTrial(session, source.settings().budgetPercent());
        for (FeedGroup group : FeedGroup.of(source, () -> trial)) {
            session.setTimeoutSeconds(group.timeoutSeconds());
            for (FeedGroup.Member member : group.members()) {
                if (member.intervalSeconds() > 0 && (withTables || !group.name().equals("tables"))) {
                    String turnOff = " Or turn it off with intervalSeconds: {" + member.name() + ": 0}.";
                    probe(
                            member.name(),
                            member.queries(),
                            member.name().equals("space") ? "" : turnOff,
                            () -> trial.run(member));
                }
            }
        }
        AssumptionChecks assumptions = new AssumptionChecks(source, session);
        OwnersAndProfiles holders = new OwnersAndProfiles(source.system());
        probe("owners", List.of(Query.OWNERS), () -> {
            holders.readOwners(session);
            return CheckResult.ok("owners", "remedies can name owners");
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
            String version = session.connect().getMetaData().getDatabaseProductVersion();
            String url = source.settings().url().toUpperCase(Locale.ROOT);
            out.accept(CheckResult.ok("logon", "release " + version + ", query band set"));
            if (url.startsWith("JDBC:TERADATA:") && !url.contains("SSLMODE=VERIFY")) {
                out.accept(CheckResult.warn(
                        "encryption",
                        "the server's certificate is not verified",
                        "Add SSLMODE=VERIFY-FULL to the url, where the system has TLS."));
            }
            return true;
        } catch (SQLException e) {
            out.accept(
                    CheckResult.fail(
                            "logon",
                            session.describe(e),
                            "Check url, user and password, LOGMECH in the url, and that this host reaches port 1025 or 443. Renew a password that has expired. Each try with a wrong password counts towards locking the account."));
            return false;
        }
    }

    private void probe(String subject, List<Query> queries, Probe probe) {
        probe(subject, queries, "", probe);
    }

    private void probe(String subject, List<Query> queries, String lastResort, Probe probe) {
        try {
            out.accept(probe.run());
        } catch (SQLException e) {
            String advice = new GrantAdvice(source.settings(), session).after(e, queries);
            out.accept(CheckResult.fail(subject, session.describe(e), advice + lastResort));
        }
    }
}
