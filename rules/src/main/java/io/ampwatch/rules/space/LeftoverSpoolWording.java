package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;

/** The words of {@code leftover-spool}. */
record LeftoverSpoolWording(SpaceStatus space) implements Wording {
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
