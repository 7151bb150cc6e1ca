package io.ampwatch.collector.teradata;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.Events;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.Aborts;
import io.ampwatch.schemas.avro.SpaceEvent;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The latest logged abort of each space. Its looks overlap, since the log lags; the rules pass over repeats. */
final class ErrorsFeed implements Feed {
    private static final Duration LOG_LAG = Duration.ofMinutes(15);

    /** After a long gap, older aborts would only page about what is long past. */
    private static final Duration LONGEST_GAP = Duration.ofHours(1);

    /** A stored procedure's name may stand in front. */
    private static final Pattern NAMED = Pattern.compile("(?i)No more (?:room in database|spool space in) (.+?)\\.?$");

    private final String system;
    private final Events out;
    private @Nullable Instant lastLook;

    ErrorsFeed(String system, Events out) {
        this.system = system;
        this.out = out;
    }

    @Override
    public String name() {
        return "errors";
    }

    @Override
    public Ending read(Instant at, Link link) throws SQLException {
        Duration gap = Collections.min(List.of(Duration.between(requireNonNullElse(lastLook, at), at), LONGEST_GAP));
        Map<String, Abort> latest = new TreeMap<>();
        link.read(
                Query.ERRORS,
                List.of((int) gap.plus(LOG_LAG).toMinutes()),
                row -> abort(row)
                        .ifPresent(abort -> latest.put(abort.getErrorCode() + Names.fold(abort.getDatabase()), abort)));
        lastLook = at;
        List<Abort> aborts = latest.values().stream().limit(Contract.MAX_ABORTS).toList();
        return seconds -> out.space(new SpaceEvent(system, new Aborts(at, seconds, aborts)));
    }

    @Override
    public void turnOff(Instant at) {
        out.space(new SpaceEvent(system, new Aborts(at, 0, List.of())));
    }

    /** Spool is the user's own unless the text names another. Perm is that of the database in the text, or nobody's. */
    private static Optional<Abort> abort(Row row) throws SQLException {
        int code = (int) row.count("ErrorCode");
        String user = row.text("UserName");
        Matcher named = NAMED.matcher(row.text("ErrorText"));
        boolean found = named.find();
        if (user.isEmpty() || (!found && code == Contract.NO_MORE_ROOM)) {
            return Optional.empty();
        }
        return Optional.of(new Abort(
                found ? named.group(1).strip() : user,
                code,
                requireNonNull(row.time("FailedAt")),
                user,
                row.count("SessionID")));
    }
}
