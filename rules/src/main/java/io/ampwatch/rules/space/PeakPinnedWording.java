package io.ampwatch.rules.space;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.avro.SpaceStatus;
import java.util.Optional;

/** The words of {@code peak-pinned}. */
record PeakPinnedWording(SpaceStatus space, Optional<HighestPeak> peak) implements Wording {
    private static final String REMEDY = """
            -- Find the requests that failed for want of space, if the query log still has them.
            LOCKING ROW FOR ACCESS
            SELECT TOP 10 StartTime, UserName, SessionID, ErrorCode, ErrorText FROM DBC.QryLogV
            WHERE ErrorCode IN (2644, 2646) ORDER BY StartTime DESC;
            -- This resets the peaks of the whole system, for every tool that reads them:
            -- EXECUTE DBC.ClearPeakDisk;
            """;

    @Override
    public String problem(Cause cause) {
        return figures()
                + ", so a job has probably aborted since the peaks were reset. Until they are reset again, no further spike can be seen";
    }

    @Override
    public String figures() {
        return peak.map(highest -> (highest.amp() == null ? "the highest peak" : "the peak of AMP " + highest.amp())
                        + " stands at " + SpaceLimits.of(space).ampHard().use(highest.bytes()))
                .orElse("its peaks are no longer known");
    }

    @Override
    public String remedy(Cause cause) {
        return REMEDY;
    }
}
