package io.ampwatch.collector.teradata.feeds;

import io.ampwatch.collector.Events;
import io.ampwatch.collector.teradata.jdbc.Query;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import io.ampwatch.schemas.avro.LoggedOn;
import io.ampwatch.schemas.avro.Session;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.names.Names;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads who is logged on, and each user's session with the most spool on one AMP. */
record SessionsFeed(String system, Events out) implements Feed {
    private static final int UNKNOWN_AMP = -1;

    @Override
    public Ending read(Instant at, TeradataSession session) throws SQLException {
        Map<String, LoggedOn> users = new TreeMap<>();
        session.read(Query.SESSIONS, row -> {
            LoggedOn loggedOn = user(users, row.text("UserName"));
            String proxy = row.text("ProxyUserName");
            // A trusted session's spool is charged to the proxy user for whom it works.
            LoggedOn charged = proxy.isEmpty() ? loggedOn : user(users, proxy);
            Session candidate = new Session(
                    row.number("HostId").intValue(),
                    row.count("SessionNo"),
                    row.count("ReqSpool"),
                    row.count("ReqHotAmpSpool"),
                    row.wasLeftOut("ReqHotAmpSpoolId") ? UNKNOWN_AMP : (int) row.count("ReqHotAmpSpoolId"));
            if (weight(candidate) > (charged.getHeaviest() == null ? 0 : weight(charged.getHeaviest()))) {
                charged.setHeaviest(candidate);
                charged.setSessionUser(proxy.isEmpty() ? null : row.textOrNull("UserName"));
            }
        });
        // A session that is still logging on has no user yet.
        users.remove("");
        if (users.isEmpty()) {
            throw new SQLException("MonitorSession shows no session, not even this one");
        }
        return seconds -> out.space(new SpaceEvent(system, new Sessions(at, seconds, List.copyOf(users.values()))));
    }

    @Override
    public void turnOff(Instant at) {
        out.space(new SpaceEvent(system, new Sessions(at, 0, List.of())));
    }

    private static LoggedOn user(Map<String, LoggedOn> users, String name) {
        return users.computeIfAbsent(Names.fold(name), key -> new LoggedOn(name, null, null));
    }

    /** Releases before 16.00 give only the spool on all AMPs. */
    private static long weight(Session candidate) {
        return candidate.getHotAmp() == UNKNOWN_AMP ? candidate.getSpoolBytes() : candidate.getHotAmpSpoolBytes();
    }
}
