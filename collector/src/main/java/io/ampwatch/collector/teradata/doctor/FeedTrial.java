package io.ampwatch.collector.teradata.doctor;

import io.ampwatch.collector.teradata.Outlet;
import io.ampwatch.collector.teradata.feeds.Budget;
import io.ampwatch.collector.teradata.feeds.Feed;
import io.ampwatch.collector.teradata.feeds.FeedGroup;
import io.ampwatch.collector.teradata.jdbc.TeradataSession;
import io.ampwatch.schemas.avro.ChangeCounters;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.TableEvent;
import io.ampwatch.schemas.avro.TableReading;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.contract.TableContract;
import io.ampwatch.schemas.refusals.BadRecord;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Times a round of a feed. As its outlet, it checks the events against their contract and sends them nowhere. */
final class FeedTrial implements Outlet {
    private final TeradataSession session;
    private final int budgetPercent;
    private @Nullable String breach;
    private boolean anyTableIsCounted;

    FeedTrial(TeradataSession session, int budgetPercent) {
        this.session = session;
        this.budgetPercent = budgetPercent;
    }

    CheckResult run(FeedGroup.Member member) throws SQLException {
        Feed feed = member.feed();
        int intervalSeconds = member.intervalSeconds();
        boolean isSpace = member.name().equals("space");
        breach = null;
        if (isSpace) {
            // The first round reads every AMP's rows, and so costs far more than those that follow.
            feed.read(Instant.now(), session);
        }
        Duration spent = session.spent();
        long rows = session.rowsRead();
        feed.read(Instant.now(), session).announce(intervalSeconds);
        double seconds = session.spent().minus(spent).toMillis() / 1000.0;
        double percent = 100 * seconds / intervalSeconds;
        String cost = String.format(
                Locale.ROOT,
                "%,d rows in %.2f s, which is %.2f%% of its interval",
                session.rowsRead() - rows,
                seconds,
                percent);
        if (breach != null) {
            return CheckResult.fail(
                    member.name(), breach, "The service would set this aside as a dead letter. Please report it.");
        }
        if (member.name().equals("counters") && !anyTableIsCounted) {
            return CheckResult.warn(
                    member.name(),
                    "no table's changes are counted; " + cost,
                    "Run BEGIN QUERY LOGGING WITH USECOUNT ON <database>; until then sizes stand in.");
        }
        boolean fits = percent <= budgetPercent * (isSpace ? 1 : Budget.MOST_FOR_ONE);
        return fits
                ? CheckResult.ok(member.name(), cost)
                : CheckResult.warn(
                        member.name(),
                        cost,
                        "It will be read less often, or by a watch list. Raise budgetPercent to read it more.");
    }

    @Override
    public void space(SpaceEvent event) {
        noteBreach(() -> Contract.check(event, Instant.now()));
    }

    @Override
    public void table(TableEvent event) {
        anyTableIsCounted |=
                event.getEvent() instanceof TableReading table && table.getCounters() instanceof ChangeCounters;
        noteBreach(() -> TableContract.check(event, Instant.now()));
    }

    @Override
    public void flush() {}

    private void noteBreach(Runnable check) {
        try {
            check.run();
        } catch (BadRecord e) {
            breach = breach == null ? e.getMessage() : breach;
        }
    }
}
