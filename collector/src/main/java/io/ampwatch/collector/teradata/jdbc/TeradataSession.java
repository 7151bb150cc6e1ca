package io.ampwatch.collector.teradata.jdbc;

import io.ampwatch.schemas.avro.Release;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One session on Teradata. It stays open for as long as it works, since a full DBC refuses new ones, and it times its
 * queries. One thread uses it, and an interrupt ends whatever that thread waits for.
 */
public final class TeradataSession implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TeradataSession.class);

    /** Teradata's errors for no such object, no such column, and no such column in a view. */
    private static final Set<Integer> UNKNOWN_NAMES = Set.of(3807, 3810, 5628);

    /** The time that the driver gets to act on its own time-out, before the session is given up. */
    private static final int GRACE_SECONDS = 10;

    private static final int ROWS_PER_FETCH = 1000;
    private static final int FIRST_RELEASE_WITH_SKEW = 1610;

    public interface RowHandler {
        void take(ResultRow row) throws SQLException;
    }

    private final Logon logon;
    private final LongSupplier nanos;
    private final Watchdog watchdog = new Watchdog();

    /** For each query, the index of the variant that this session accepts. */
    private final Map<Query, Integer> variantInUse = new EnumMap<>(Query.class);

    private @Nullable Connection connection;
    private int timeoutSeconds;
    private long spentNanos;
    private long rowsRead;

    public TeradataSession(Logon logon, int timeoutSeconds, LongSupplier nanos) {
        this.logon = logon;
        this.timeoutSeconds = timeoutSeconds;
        this.nanos = nanos;
    }

    /** The time in queries so far, without what was done with their rows. */
    public Duration spent() {
        return Duration.ofNanos(spentNanos);
    }

    public void setTimeoutSeconds(int seconds) {
        timeoutSeconds = seconds;
    }

    public long rowsRead() {
        return rowsRead;
    }

    public String describe(Exception failure) {
        return logon.describe(failure);
    }

    /** Whether the query last ran without some of its marked lines. */
    public boolean leavesLinesOut(Query query) {
        return variantInUse.getOrDefault(query, 0) > 0;
    }

    /** Gives the release that the driver learnt at logon, or nothing if the database is not Teradata. */
    public Optional<Release> release() throws SQLException {
        DatabaseMetaData system = connect().getMetaData();
        return system.getDatabaseProductName().startsWith("Teradata")
                ? Optional.of(new Release(system.getDatabaseMajorVersion(), system.getDatabaseMinorVersion()))
                : Optional.empty();
    }

    /** Whether the release is known to be older than 16.10, which brought SKEW. */
    public boolean predatesSkew() throws SQLException {
        return release()
                .filter(release -> 100 * release.getMajor() + release.getMinor() < FIRST_RELEASE_WITH_SKEW)
                .isPresent();
    }

    public static boolean isUnknownName(SQLException e) {
        return UNKNOWN_NAMES.contains(e.getErrorCode())
                || String.valueOf(e.getSQLState()).startsWith("42S");
    }

    public void read(Query query, RowHandler rows) throws SQLException {
        read(query, List.of(), rows);
    }

    /** A release that lacks the newer columns is asked without them. */
    public void read(Query query, List<?> values, RowHandler rows) throws SQLException {
        connect();
        List<Query.Variant> variants = query.variants(logon.source().settings().viewsDatabase(), values.size());
        int first = variantInUse.getOrDefault(query, 0);
        for (int tried = first; ; tried++) {
            long rowsBefore = rowsRead;
            try {
                run(variants.get(tried), values, rows);
                if (tried > first) {
                    variantInUse.put(query, tried);
                    LOG.info(
                            "{} lacks some columns of {}, so its marked lines are left out.",
                            logon.source().system(),
                            query.file());
                }
                return;
            } catch (SQLException e) {
                if (!isUnknownName(e) || rowsRead > rowsBefore || tried == variants.size() - 1) {
                    throw e;
                }
            }
        }
    }

    public void run(String sql, RowHandler rows) throws SQLException {
        run(new Query.Variant(sql, Set.of()), List.of(), rows);
    }

    public Connection connect() throws SQLException {
        Connection opened = connection;
        if (opened == null) {
            opened = watchdog.call("the logon", logon.longestWaitSeconds() + GRACE_SECONDS, logon::open);
            connection = opened;
            // After an upgrade the newer columns must be tried again, or SKEW would stay unread.
            variantInUse.clear();
            try {
                run(Query.SESSION.statement(null), row -> {});
            } catch (SQLException e) {
                close();
                throw e;
            }
        }
        return opened;
    }

    @Override
    public void close() {
        if (connection != null) {
            Watchdog.end(connection);
            connection = null;
        }
    }

    private void run(Query.Variant variant, List<?> values, RowHandler rows) throws SQLException {
        Connection opened = connect();
        try {
            // Preparing does not grow with the data, so the longer time-out for tables does not apply to it.
            PreparedStatement statement = timed(
                    "preparing a statement",
                    logon.source().settings().timeoutSeconds(),
                    () -> opened.prepareStatement(variant.sql()));
            try {
                execute(statement, values, variant.leftOut(), rows);
            } catch (Watchdog.Abandoned e) {
                Watchdog.end(statement::cancel);
                throw e;
            } finally {
                Watchdog.end(statement);
            }
        } catch (SQLException e) {
            if (e instanceof Watchdog.Abandoned || !isAlive(opened)) {
                close();
            }
            throw logon.noteExpiry(e);
        }
    }

    private void execute(PreparedStatement statement, List<?> values, Set<String> leftOut, RowHandler rows)
            throws SQLException {
        statement.setQueryTimeout(timeoutSeconds);
        for (int i = 0; i < values.size(); i++) {
            statement.setObject(i + 1, values.get(i));
        }
        if (!timed("a query", timeoutSeconds + GRACE_SECONDS, statement::execute)) {
            return;
        }
        ResultSet result = statement.getResultSet();
        List<ResultRow> fetched;
        do {
            fetched = timed(
                    "fetching rows",
                    timeoutSeconds + GRACE_SECONDS,
                    () -> ResultRow.fetch(
                            result, ROWS_PER_FETCH, leftOut, logon.source().zone()));
            for (ResultRow row : fetched) {
                rowsRead++;
                rows.take(row);
            }
        } while (fetched.size() == ROWS_PER_FETCH);
    }

    private boolean isAlive(Connection opened) {
        try {
            return watchdog.call("a probe", 2L * GRACE_SECONDS, () -> opened.isValid(GRACE_SECONDS));
        } catch (SQLException e) {
            return false;
        }
    }

    private <T> T timed(String step, int seconds, Callable<T> call) throws SQLException {
        long start = nanos.getAsLong();
        try {
            return watchdog.call(step, seconds, call);
        } finally {
            spentNanos += nanos.getAsLong() - start;
        }
    }
}
