package io.ampwatch.rules.systems;

import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.rules.limits.Limit;
import io.ampwatch.rules.remedies.ReleaseFeatures;
import io.ampwatch.schemas.avro.Cause;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Units;
import java.util.Map;

/** The words of {@code system-space}. */
record SystemSpaceWording(Map.Entry<Integer, Long> hottest, long mean, Limit capacity, ReleaseFeatures features)
        implements Wording {
    private static final String REMEDY = """
            -- Find who holds the most on AMP %1$s. Spool and temp are freed by stopping the session.
            LOCKING ROW FOR ACCESS
            SELECT TOP 10 DatabaseName, CurrentPerm, CurrentSpool, CurrentTemp FROM DBC.DiskSpaceV
            WHERE Vproc = %1$s ORDER BY CurrentPerm + CurrentSpool + CurrentTemp DESC;
            SELECT TOP 10 HostId, SessionNo, UserName, %2$s
            FROM TABLE (SYSLIB.MonitorSession(-1, '*', 0)) AS s ORDER BY %3$s DESC;
            -- No higher limit helps here: something must be stopped, dropped or spread more evenly.
            """;

    @Override
    public String problem(Cause cause) {
        return "an AMP is running out of disk: " + figures() + ". Cause: " + Names.label(cause);
    }

    @Override
    public String figures() {
        return "perm, spool and temp fill AMP " + hottest.getKey() + " to " + capacity.use(hottest.getValue())
                + ", the mean AMP to " + Units.percent(capacity.shareOf(mean));
    }

    @Override
    public String remedy(Cause cause) {
        return REMEDY.formatted(hottest.getKey(), features.spoolColumns(), features.spoolOrder());
    }
}
