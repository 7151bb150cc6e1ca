package io.ampwatch.rules;

import io.ampwatch.schemas.avro.SpaceStatus;

/** The first step of a remedy: a query for what takes the room, since space given to a runaway is wasted. */
final class Diagnosis {
    private static final String PERM = """
            -- Find the largest tables on AMP %2$s. A skewed one needs a more selective primary index.
            LOCKING ROW FOR ACCESS
            SELECT TOP 10 TableName, CurrentPerm FROM DBC.TableSizeV
            WHERE DatabaseName = %1$s (NOT CASESPECIFIC) AND Vproc = %2$s ORDER BY CurrentPerm DESC;
            """;
    private static final String SPOOL = """
            -- Find the session that holds the spool. Stop a runaway query rather than give it more.
            SELECT HostId, SessionNo, ReqSpool, ReqHotAmpSpool, ReqHotAmpSpoolId
            FROM TABLE (MonitorSession(-1, '*', 0)) AS s
            WHERE UserName = %1$s (NOT CASESPECIFIC) ORDER BY ReqHotAmpSpool DESC;
            """;
    private static final String TEMP = """
            -- Find the global temporary tables that the user's sessions hold.
            LOCKING ROW FOR ACCESS
            SELECT SessionNo, B_DatabaseName, B_TableName FROM DBC.AllTempTablesV
            WHERE UserName = %1$s (NOT CASESPECIFIC);
            """;

    private Diagnosis() {}

    static String of(SpaceStatus space) {
        String query = switch (space.getKind()) {
            case PERM -> PERM;
            case SPOOL -> SPOOL;
            case TEMP -> TEMP;
        };
        return query.formatted("'" + space.getDatabase().replace("'", "''") + "'", space.getHottestAmp());
    }
}
