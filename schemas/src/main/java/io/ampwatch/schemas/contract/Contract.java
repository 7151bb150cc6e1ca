package io.ampwatch.schemas.contract;

import io.ampwatch.schemas.avro.Abort;
import io.ampwatch.schemas.avro.Aborts;
import io.ampwatch.schemas.avro.AmpReading;
import io.ampwatch.schemas.avro.Culprit;
import io.ampwatch.schemas.avro.Culprits;
import io.ampwatch.schemas.avro.Forget;
import io.ampwatch.schemas.avro.Holder;
import io.ampwatch.schemas.avro.ImportEnd;
import io.ampwatch.schemas.avro.InputLost;
import io.ampwatch.schemas.avro.LoggedOn;
import io.ampwatch.schemas.avro.Refused;
import io.ampwatch.schemas.avro.Release;
import io.ampwatch.schemas.avro.RoundEnd;
import io.ampwatch.schemas.avro.Session;
import io.ampwatch.schemas.avro.Sessions;
import io.ampwatch.schemas.avro.SpaceEvent;
import io.ampwatch.schemas.avro.SpaceSample;
import io.ampwatch.schemas.avro.SpaceTotal;
import io.ampwatch.schemas.avro.SpaceTotals;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.schemas.text.Quoted;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What telemetry must satisfy beyond its schema; each check throws a {@link BadRecord}. Within these bounds no total
 * or limit overflows a long.
 */
public final class Contract {
    public static final int MAX_AMPS = 16_200;
    public static final int MAX_VPROC = 32_767;
    public static final int MAX_DATABASES = 100_000;
    public static final int UNLIMITED_SKEW = 10_000;
    public static final int UNKNOWN_SKEW = -1;
    public static final long MAX_AMP_BYTES = 500_000_000_000_000L;
    public static final long MAX_LIMIT_BYTES = 4_000_000_000_000_000_000L;

    public static final int MAX_ABORTS = 1000;
    public static final int MAX_TOTALS = 100;
    public static final int NO_MORE_ROOM = 2644;
    public static final int NO_MORE_SPOOL = 2646;

    private static final int MAX_USERS = 30_000;
    private static final int MAX_NAME_LENGTH = 128;
    private static final int MAX_CULPRITS = 100;
    /** How far after its arrival a sample may be dated. */
    public static final Duration MAX_LEAD = Duration.ofMinutes(10);

    private static final Instant EARLIEST = Instant.parse("2000-01-01T00:00:00Z");

    private Contract() {}

    public static void check(SpaceEvent event, Instant arrival) {
        checkSystem(event.getSystem());
        if (event.getEvent() instanceof SpaceSample sample) {
            checkName(sample.getDatabase());
            checkTime(sample.getSampledAt(), arrival);
            checkFigures(sample);
            checkHolder(sample.getHolder());
        } else if (event.getEvent() instanceof Culprits culprits) {
            checkName(culprits.getDatabase());
            checkTime(culprits.getSampledAt(), arrival);
            checkRange("the number of tables", culprits.getTables().size(), 0, MAX_CULPRITS);
            culprits.getTables().forEach(Contract::checkCulprit);
        } else if (event.getEvent() instanceof Sessions sessions) {
            checkTime(sessions.getSampledAt(), arrival);
            checkRange("intervalSeconds", sessions.getIntervalSeconds(), 0, Integer.MAX_VALUE);
            checkRange("the number of users", sessions.getUsers().size(), 0, MAX_USERS);
            sessions.getUsers().forEach(Contract::checkUser);
        } else if (event.getEvent() instanceof Aborts aborts) {
            checkTime(aborts.getSampledAt(), arrival);
            checkRange("intervalSeconds", aborts.getIntervalSeconds(), 0, Integer.MAX_VALUE);
            checkRange("the number of aborts", aborts.getAborts().size(), 0, MAX_ABORTS);
            aborts.getAborts().forEach(abort -> checkAbort(abort, arrival));
        } else if (event.getEvent() instanceof RoundEnd round) {
            checkTime(round.getSampledAt(), arrival);
            checkRange("spaces", round.getSpaces(), 0, Integer.MAX_VALUE);
            checkRange("intervalSeconds", round.getIntervalSeconds(), 0, Integer.MAX_VALUE);
        } else if (event.getEvent() instanceof SpaceTotals totals) {
            checkTotals(totals, arrival);
        } else if (event.getEvent() instanceof Release release) {
            checkRange("major", release.getMajor(), 0, 999);
            checkRange("minor", release.getMinor(), 0, 99);
        } else if (event.getEvent() instanceof InputLost gap) {
            checkRange("partition", gap.getPartition(), 0, Short.MAX_VALUE);
            checkRange("fromOffset", Objects.requireNonNullElse(gap.getFromOffset(), 0L), 0, gap.getToOffset());
        } else {
            checkRequest(event.getEvent(), arrival);
        }
    }

    /** What AmpWatch itself sends to both applications. */
    static void checkRequest(Object event, Instant arrival) {
        if (event instanceof ImportEnd end) {
            checkName(end.getRequest());
            end.getNewestRounds().values().forEach(time -> checkTime(time, arrival));
            checkRange(
                    "intervalSeconds", Objects.requireNonNullElse(end.getIntervalSeconds(), 0), 0, Integer.MAX_VALUE);
        } else if (event instanceof Forget order) {
            Stream.of(order.getRequest(), order.getDatabase(), order.getTable())
                    .filter(Objects::nonNull)
                    .forEach(Contract::checkName);
            if (order.getDatabase() == null && order.getTable() != null) {
                throw new BadRecord("a table cannot be forgotten without the name of its database");
            }
        } else if (event instanceof Refused refused) {
            RefusedRecords.check(refused, arrival);
        }
    }

    public static void check(AmpReading reading, Instant arrival) {
        checkSystem(reading.getSystem());
        checkName(reading.getDatabase());
        checkTime(reading.getSampledAt(), arrival);
        checkHolder(reading.getHolder());
        checkFigures(reading);
    }

    public static void checkFigures(AmpReading reading) {
        checkRange("amps", reading.getAmps(), 1, MAX_AMPS);
        checkRange("vproc", reading.getVproc(), 0, MAX_VPROC);
        checkRange("quotaBytes", reading.getQuotaBytes(), 0, MAX_LIMIT_BYTES / reading.getAmps());
        checkRange("profileQuotaBytes", reading.getProfileQuotaBytes(), 0, MAX_LIMIT_BYTES / reading.getAmps());
        checkRange("skewPercent", reading.getSkewPercent(), UNKNOWN_SKEW, UNLIMITED_SKEW);
        checkRange("usedBytes", reading.getUsedBytes(), 0, MAX_AMP_BYTES);
        if (reading.getPeakBytes() != null) {
            checkRange("peakBytes", reading.getPeakBytes(), 0, MAX_AMP_BYTES);
        }
    }

    public static String checkSystem(String name) {
        if (name.contains("/")) {
            throw new BadRecord("the system's name " + Quoted.of(name) + " holds a slash");
        }
        return checkName(name);
    }

    public static String checkName(String name) {
        if (name.isBlank() || name.codePointCount(0, name.length()) > MAX_NAME_LENGTH) {
            throw new BadRecord("the name " + Quoted.of(name) + " is not 1 to " + MAX_NAME_LENGTH + " characters long");
        }
        if (!name.equals(name.strip())) {
            throw new BadRecord("the name " + Quoted.of(name) + " is padded with blanks: trim it");
        }
        if (name.indexOf('\uFFFD') >= 0) {
            throw new BadRecord("the name " + Quoted.of(name) + " is not valid text: save it as UTF-8");
        }
        for (int i = 0; i < name.length(); i++) {
            if (Character.isISOControl(name.charAt(i))) {
                throw new BadRecord("the name " + Quoted.of(name) + " holds a control character");
            }
        }
        return name;
    }

    /** The rules can put right a time that is a little ahead. One that is far ahead shows a wrong clock or zone. */
    public static Instant checkTime(Instant sampledAt, Instant arrival) {
        if (sampledAt.isBefore(EARLIEST)) {
            throw new BadRecord("the time " + sampledAt + " is before the year 2000");
        }
        if (sampledAt.minus(MAX_LEAD).isAfter(arrival)) {
            throw new BadRecord("the time " + sampledAt + " is over " + MAX_LEAD.toMinutes()
                    + " minutes in the future: check the clock and the time zone");
        }
        return sampledAt;
    }

    private static void checkTotals(SpaceTotals space, Instant arrival) {
        Stream.of(space.getDatabase(), space.getOwner())
                .filter(Objects::nonNull)
                .forEach(Contract::checkName);
        checkRange("the number of totals", space.getTotals().size(), 1, MAX_TOTALS);
        for (SpaceTotal total : space.getTotals()) {
            checkTime(total.getSampledAt(), arrival);
            checkRange("limitBytes", total.getLimitBytes(), 0, MAX_LIMIT_BYTES);
            checkRange("usedBytes", total.getUsedBytes(), 0, MAX_LIMIT_BYTES);
            checkRange("peakBytes", total.getPeakBytes(), 0, MAX_LIMIT_BYTES);
        }
    }

    private static void checkUser(LoggedOn user) {
        checkName(user.getUser());
        Session session = user.getHeaviest();
        if (session != null) {
            checkRange("spoolBytes", session.getSpoolBytes(), 0, Long.MAX_VALUE);
            checkRange("hotAmpSpoolBytes", session.getHotAmpSpoolBytes(), 0, MAX_AMP_BYTES);
        }
    }

    /** The log's times name no zone, so they may be off by up to a day. */
    private static void checkAbort(Abort abort, Instant arrival) {
        checkName(abort.getDatabase());
        checkName(abort.getUser());
        checkTime(abort.getAt(), arrival.plus(Duration.ofDays(1)));
        if (abort.getErrorCode() != NO_MORE_ROOM && abort.getErrorCode() != NO_MORE_SPOOL) {
            throw new BadRecord("errorCode is " + abort.getErrorCode() + ", but must be 2644 or 2646");
        }
    }

    private static void checkCulprit(Culprit table) {
        checkName(table.getTable());
        checkRange("hottestAmpBytes", table.getHottestAmpBytes(), 0, MAX_AMP_BYTES);
        checkRange("otherAmpBytes", table.getOtherAmpBytes(), 0, MAX_AMP_BYTES);
    }

    private static void checkHolder(@Nullable Holder holder) {
        if (holder != null) {
            Stream.of(holder.getProfile(), holder.getOwner())
                    .filter(Objects::nonNull)
                    .forEach(Contract::checkName);
            checkRange(
                    "ownerFreeBytes", Objects.requireNonNullElse(holder.getOwnerFreeBytes(), 0L), 0, MAX_LIMIT_BYTES);
        }
    }

    static void checkFigures(SpaceSample sample) {
        List<Long> used = sample.getUsedBytes();
        checkRange("amps", sample.getAmps(), 1, MAX_AMPS);
        checkRange("the length of usedBytes", used.size(), 1, sample.getAmps());
        checkRange("limitBytes", sample.getLimitBytes(), 0, MAX_LIMIT_BYTES);
        checkRange("profileLimitBytes", sample.getProfileLimitBytes(), 0, MAX_LIMIT_BYTES);
        checkRange("skewPercent", sample.getSkewPercent(), UNKNOWN_SKEW, UNLIMITED_SKEW);
        checkBytes("usedBytes", used);
        List<Long> peaks = sample.getPeakBytes();
        if (peaks != null) {
            checkLength("peakBytes", peaks, used);
            checkBytes("peakBytes", peaks);
        }
        List<Integer> vprocs = sample.getVprocs();
        if (vprocs != null) {
            checkLength("vprocs", vprocs, used);
            int lowest = 0;
            for (int vproc : vprocs) {
                checkRange("the next of the ascending vprocs", vproc, lowest, MAX_VPROC);
                lowest = vproc + 1;
            }
        }
    }

    private static void checkBytes(String field, List<Long> amps) {
        for (long bytes : Longs.of(amps)) {
            checkRange(field, bytes, 0, MAX_AMP_BYTES);
        }
    }

    private static void checkLength(String field, List<?> values, List<Long> used) {
        if (values.size() != used.size()) {
            throw new BadRecord(field + " has " + values.size() + " entries, but usedBytes has " + used.size());
        }
    }

    static void checkRange(String field, long value, long lowest, long highest) {
        if (value < lowest || value > highest) {
            throw new BadRecord(field + " is " + value + ", but must be from " + lowest + " to " + highest);
        }
    }
}
