package io.ampwatch.sink.digest;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.refusals.BadSetting;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.stream.Stream;

/** The {@code digest} part of the configuration: the time of day when the digest goes out. */
public record DigestSettings(String at, String timeZone) {
    public static final DigestSettings DEFAULT = new DigestSettings("08:00", "UTC");

    public DigestSettings {
        at = requireNonNullElse(at, "08:00");
        timeZone = requireNonNullElse(timeZone, "UTC");
        BadSetting.clock("at", at);
        BadSetting.zone("timeZone", timeZone);
    }

    public Instant lastDue(Instant now) {
        ZoneId zone = ZoneId.of(timeZone);
        return Stream.iterate(LocalDate.ofInstant(now, zone), day -> day.minusDays(1))
                .map(day -> day.atTime(BadSetting.clock("at", at)).atZone(zone).toInstant())
                .filter(due -> !due.isAfter(now))
                .findFirst()
                .orElseThrow();
    }
}
