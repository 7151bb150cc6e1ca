package io.ampwatch.rules.remedies;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.Session;
import io.ampwatch.schemas.avro.SessionsSeen;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The session to blame for a user's spool, and the user under whom it is logged on, which differs for a proxy user. */
public record RunawaySession(String user, Session session) {
    /** A session's number is used again once it has ended, so an older look at the sessions names nobody. */
    private static final Duration RECENT = Duration.ofMinutes(5);

    /** A session with less than this share of the hottest AMP's spool explains nothing. */
    private static final double TELLING_SHARE = 0.1;

    public static Optional<RunawaySession> of(SpaceStatus space, @Nullable SessionsSeen seen) {
        return Optional.ofNullable(seen)
                .filter(look -> Duration.between(look.getAt(), space.getSampledAt())
                                .abs()
                                .compareTo(RECENT)
                        <= 0)
                .flatMap(look -> Optional.ofNullable(look.getHeaviest())
                        .map(session -> new RunawaySession(
                                requireNonNullElse(look.getSessionUser(), space.getDatabase()), session)))
                .filter(runaway -> runaway.explains(space));
    }

    String summary() {
        String hottest = knowsHotAmp()
                ? Units.bytes(session.getHotAmpSpoolBytes()) + " on AMP " + session.getHotAmp() + ", and "
                : "";
        return ". Session " + session.getSessionNo() + " holds " + hottest + Units.bytes(session.getSpoolBytes())
                + " in all";
    }

    /** A comment, so that running the whole remedy stops nobody. Host -1, user * and session 0 would each mean all. */
    String stop() {
        if (session.getHostId() < 0 || session.getSessionNo() <= 0 || user.equals("*")) {
            return "";
        }
        return "-- If session " + session.getSessionNo()
                + " is still there and has run away, this aborts its request and no other:\n"
                + "-- SELECT SYSLIB.AbortSessions(" + session.getHostId() + ", " + Sql.literal(user) + ", "
                + session.getSessionNo() + ", 'N', 'N');\n";
    }

    private boolean explains(SpaceStatus space) {
        return knowsHotAmp()
                ? session.getHotAmpSpoolBytes() > TELLING_SHARE * space.getHottestAmpBytes()
                : session.getSpoolBytes() > TELLING_SHARE * space.getUsedBytes();
    }

    /** Releases before 16.00 give only a session's total. */
    private boolean knowsHotAmp() {
        return session.getHotAmp() >= 0;
    }
}
