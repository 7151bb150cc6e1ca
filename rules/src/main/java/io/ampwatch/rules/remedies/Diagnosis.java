package io.ampwatch.rules.remedies;

import io.ampwatch.rules.evaluation.SpaceStores;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Sql;
import java.util.Optional;

/** The first step of a remedy: queries for what takes the room, since space given to a runaway is wasted. */
public record Diagnosis(SpaceStatus space, SpaceStores known) {
    private static final String TABLES = """
            -- Find the largest tables on AMP %2$s.
            LOCKING ROW FOR ACCESS
            SELECT TOP 10 TableName, CurrentPerm FROM DBC.TableSizeV
            WHERE DatabaseName = %1$s AND Vproc = %2$s ORDER BY CurrentPerm DESC;
            """;
    private static final String HOT_VALUES = """
            -- For such a table, find the primary index values that pile up there:
            -- SELECT TOP 10 <index columns>, COUNT(*) AS n FROM %3$s.%4$s GROUP BY <index columns> ORDER BY n DESC;
            """;
    private static final String SESSIONS = """
            -- Find the session that holds the spool. Stop a runaway query rather than give it more.
            SELECT HostId, SessionNo, %5$s
            FROM TABLE (SYSLIB.MonitorSession(-1, '*', 0)) AS s
            WHERE UserName = %1$s ORDER BY %6$s DESC;
            """;
    private static final String PAST_QUERIES = """
            -- Find the query that has ended. The log lags by up to 10 minutes.
            LOCKING ROW FOR ACCESS
            SELECT TOP 10 StartTime, SessionID, QueryID, ErrorCode, SpoolUsage FROM DBC.QryLogV
            WHERE UserName = %1$s AND StartTime > CURRENT_TIMESTAMP - INTERVAL '1' DAY ORDER BY SpoolUsage DESC;
            """;
    private static final String TEMPORARY_TABLES = """
            -- Find the global temporary tables that the user's sessions hold.
            LOCKING ROW FOR ACCESS
            SELECT SessionNo, B_DatabaseName, B_TableName FROM DBC.AllTempTablesV
            WHERE UserName = %1$s;
            """;

    public String sql(Cause cause) {
        String query = switch (space.getKind()) {
            case PERM -> cause == Cause.SKEW ? TABLES + HOT_VALUES : TABLES;
            case SPOOL -> space.getSpike() == null && space.getAbort() == null ? SESSIONS : PAST_QUERIES;
            case TEMP -> TEMPORARY_TABLES;
        };
        Optional<CulpritTables> blame = blame();
        return blame.map(tables -> tables.comments(cause)).orElse("")
                + query.formatted(
                        Sql.text(space.getDatabase()),
                        amp(space),
                        Sql.name(space.getDatabase()),
                        blame.flatMap(CulpritTables::mostSkewed).map(Sql::name).orElse("<table>"),
                        features().spoolColumns(),
                        features().spoolOrder())
                + runaway().map(RunawaySession::stop).orElse("");
    }

    /** A sentence to end a summary with, or nothing. */
    public String culprits(Cause cause) {
        return blame().map(blame -> blame.summary(space, cause)).orElse("")
                + runaway().map(RunawaySession::summary).orElse("");
    }

    public ReleaseFeatures features() {
        return ReleaseFeatures.of(known.systems().get(Names.fold(space.getSystem())));
    }

    private Optional<RunawaySession> runaway() {
        return RunawaySession.of(space, known.sessions().get(Names.spaceKey(space)));
    }

    private Optional<CulpritTables> blame() {
        return CulpritTables.of(space, known.culprits().get(Names.spaceKey(space)));
    }

    /** The AMP to look at: the one that peaked between two samples, or else the hottest. */
    static int amp(SpaceStatus space) {
        return space.getSpike() == null
                ? space.getHottestAmp()
                : space.getSpike().getAmp();
    }
}
