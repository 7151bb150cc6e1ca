package io.ampwatch.collector.teradata;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One session, kept open for as long as it works, since a full DBC refuses new ones. It times its queries. One thread
 * uses it, and any may cancel it.
 */
final class Link implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Link.class);

    /** No such object, no such column, and no such column in a view. */
    private static final Set<Integer> UNKNOWN_NAMES = Set.of(3807, 3810, 5628);

    private static final int PROBE_SECONDS = 10;

    interface Rows {
        void take(Row row) throws SQLException;
    }

    private final Logon logon;

    private final LongSupplier nanos;
    private final Set<Query> onOldRelease = EnumSet.noneOf(Query.class);
    private @Nullable Connection connection;
    private volatile @Nullable Statement running;
    private int timeoutSeconds;
    private long spentNanos;
    private long rowsRead;

    Link(Logon logon, int timeoutSeconds, LongSupplier nanos) {
        this.logon = logon;
        this.timeoutSeconds = timeoutSeconds;
        this.nanos = nanos;
    }

    /** The time in queries so far, without what was done with their rows. */
    Duration spent() {
        return Duration.ofNanos(spentNanos);
    }

    void setTimeoutSeconds(int seconds) {
        timeoutSeconds = seconds;
    }

    long rowsRead() {
        return rowsRead;
    }

    String describe(Exception failure) {
        return logon.describe(failure);
    }

    boolean isOnOldRelease() {
        return !onOldRelease.isEmpty();
    }

    static boolean isUnknownName(SQLException e) {
        return UNKNOWN_NAMES.contains(e.getErrorCode())
                || String.valueOf(e.getSQLState()).startsWith("42S");
    }

    void read(Query query, Rows rows) throws SQLException {
        read(query, List.of(), rows);
    }

    /** A release that lacks the newer columns is asked without them. */
    void read(Query query, List<?> values, Rows rows) throws SQLException {
        String views = logon.source().settings().viewsDatabase();
        boolean old = onOldRelease.contains(query);
        try {
            run(query.statement(views, old, values.size()), values, rows);
        } catch (SQLException e) {
            if (old || !isUnknownName(e) || !query.needsRecentRelease()) {
                throw e;
            }
            run(query.statement(views, true, values.size()), values, rows);
            onOldRelease.add(query);
        }
    }

    void run(String sql, List<?> values, Rows rows) throws SQLException {
        Connection session = connect();
        long start = nanos.getAsLong();
        try (PreparedStatement statement = session.prepareStatement(sql)) {
            running = statement;
            statement.setQueryTimeout(timeoutSeconds);
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            if (statement.execute()) {
                fetch(statement, rows);
            }
        } catch (SQLException e) {
            if (!session.isValid(PROBE_SECONDS)) {
                close();
            }
            throw e;
        } finally {
            running = null;
            spentNanos += nanos.getAsLong() - start;
        }
    }

    Connection connect() throws SQLException {
        Connection session = connection;
        if (session == null) {
            session = logon.open();
            connection = session;
            // After an upgrade the newer columns must be tried again, or SKEW would count as 0.
            onOldRelease.clear();
            try {
                run(Query.SESSION.statement(null, false, 0), List.of(), row -> {});
            } catch (SQLException e) {
                close();
                throw e;
            }
        }
        return session;
    }

    /** Returns at once, since a driver may hang in that. */
    void cancel() {
        Statement statement = running;
        if (statement != null) {
            ForkJoinPool.commonPool().execute(() -> quietly(statement::cancel));
        }
    }

    @Override
    public void close() {
        if (connection != null) {
            quietly(connection);
            connection = null;
        }
    }

    private void fetch(Statement statement, Rows rows) throws SQLException {
        try (ResultSet result = statement.getResultSet()) {
            Row row = new Row(result, logon.source().zone());
            while (result.next()) {
                long start = nanos.getAsLong();
                rowsRead++;
                try {
                    rows.take(row);
                } finally {
                    spentNanos -= nanos.getAsLong() - start;
                }
            }
        }
    }

    private void quietly(AutoCloseable ending) {
        try {
            ending.close();
        } catch (Exception e) {
            LOG.debug("A session did not end cleanly: {}", describe(e));
        }
    }
}
