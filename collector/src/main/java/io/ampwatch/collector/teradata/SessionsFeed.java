package io.ampwatch.collector.teradata;

import io.ampwatch.collector.Events;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.LoggedOn;
import io.ampwatch.schemas.avro.Session;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.SpaceEvent;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Who is logged on, and each user's session with the most spool on one AMP. */
record SessionsFeed(String system, Events out) implements Feed {
    @Override
    public String name() {
        return "sessions";
    }

    @Override
    public Ending read(Instant at, Link link) throws SQLException {
        Map<String, LoggedOn> users = new TreeMap<>();
        link.read(Query.SESSIONS, row -> {
            String name = row.text("UserName");
            Session session = new Session(
                    row.number("HostId").intValue(),
                    row.count("SessionNo"),
                    row.count("ReqSpool"),
                    row.count("ReqHotAmpSpool"),
                    (int) row.count("ReqHotAmpSpoolId"));
            LoggedOn user = users.computeIfAbsent(Names.fold(name), key -> new LoggedOn(name, null, null));
            if (session.getHotAmpSpoolBytes()
                    > (user.getHeaviest() == null ? 0 : user.getHeaviest().getHotAmpSpoolBytes())) {
                user.setHeaviest(session);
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
}
