package io.ampwatch.rules;

import io.ampwatch.rules.Finding.Level;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Sql;
import io.ampwatch.schemas.Units;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SessionsSeen;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.List;

/** {@code leftover-spool}: a user holds spool without a session. It counts against every later query of that user. */
record LeftoverSpoolRule(SpaceStatus space, Verdict verdict) implements Rule {
    private static final int SAMPLES = 3;

    enum Verdict {
        LEFT_OVER,
        ACCOUNTED_FOR,
        UNKNOWN
    }

    /** Short sessions can slip between two looks, so the spool must have stood still across one that lacks the user. */
    static LeftoverSpoolRule of(SpaceStatus before, SpaceStatus space, Store<SessionsSeen> sessions) {
        Verdict verdict = Verdict.ACCOUNTED_FOR;
        if (space.getKind() == SpaceKind.SPOOL
                && space.getUsedBytes() > 0
                && space.getUsedBytes() == before.getUsedBytes()) {
            SessionsSeen look = sessions.get(Names.fold(space.getSystem()));
            SessionsSeen user = sessions.get(Names.spaceKey(space));
            if (look == null || look.getAt().isBefore(before.getSampledAt())) {
                verdict = Verdict.UNKNOWN;
            } else if (user == null || user.getAt().isBefore(look.getAt())) {
                verdict = Verdict.LEFT_OVER;
            }
        }
        return new LeftoverSpoolRule(space, verdict);
    }

    /** For a sample that was judged before: whatever was found then stays. */
    static LeftoverSpoolRule unchanged(SpaceStatus space) {
        return new LeftoverSpoolRule(space, Verdict.UNKNOWN);
    }

    @Override
    public String name() {
        return "leftover-spool";
    }

    @Override
    public Subject subject() {
        return verdict == Verdict.UNKNOWN ? Subject.of(space).unseen() : Subject.of(space);
    }

    @Override
    public List<Finding> findings() {
        return space.getKind() != SpaceKind.SPOOL
                ? List.of()
                : List.of(new Finding(
                        "no-session", Severity.WARNING, Level.of(verdict == Verdict.LEFT_OVER, false), 0, 0, SAMPLES));
    }

    @Override
    public Cause cause(List<String> reasons) {
        return Cause.UNKNOWN;
    }

    @Override
    public String problem(Cause cause) {
        return figures() + ", but has no session";
    }

    @Override
    public String figures() {
        return "the user holds " + Units.bytes(space.getUsedBytes()) + " of spool, at most "
                + Units.bytes(space.getHottestAmpBytes()) + " on one AMP";
    }

    @Override
    public String remedy(Cause cause) {
        return """
                -- Check that the user is still logged off.
                LOCKING ROW FOR ACCESS
                SELECT SessionNo FROM DBC.SessionInfoV WHERE UserName = %s;
                -- No SQL frees it. Have the Update Space utility recount the user's spool.
                -- What is left after that is real, and needs Teradata's support.
                """.formatted(Sql.text(space.getDatabase()));
    }
}
