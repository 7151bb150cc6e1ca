package io.ampwatch.console.api;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.text.Units;
import io.javalin.http.Context;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/** The parameters in a request's address. One that is missing or malformed throws a {@link BadRequest}. */
record Parameters(Context request) {
    String optional(String name) {
        return requireNonNullElse(request.queryParam(name), "");
    }

    String required(String name) {
        return Optional.ofNullable(request.queryParam(name)).orElseThrow(() -> new BadRequest(name + " is missing"));
    }

    /** Empty also for a parameter without a value, as an empty field of a form sends it. */
    Optional<String> given(String name) {
        return Optional.of(optional(name)).filter(value -> !value.isEmpty());
    }

    SpaceKind kind() {
        return Stream.of(SpaceKind.values())
                .filter(one -> one.name().equalsIgnoreCase(optional("kind")))
                .findFirst()
                .orElseThrow(() -> new BadRequest("kind must be perm, spool or temp"));
    }

    NameFilter names() {
        return new NameFilter(optional("q"), optional("database"));
    }

    /** From {@code since}, or else for {@code length}, up to {@code until}. */
    Span span(Duration usualLength, Instant usualEnd) {
        Instant until = time("until").orElse(usualEnd);
        Instant since = time("since").orElseGet(() -> until.minus(length().orElse(usualLength)));
        if (!since.isBefore(until)) {
            throw new BadRequest("the span must begin before it ends, at " + Units.time(until));
        }
        return new Span(since.isBefore(Instant.EPOCH) ? Instant.EPOCH : since, until);
    }

    Optional<Integer> number(String name, int least, int most) {
        return given(name).map(String::strip).map(text -> {
            if (!text.matches("\\d{1,10}") || Long.parseLong(text) < least || Long.parseLong(text) > most) {
                throw new BadRequest(name + " must be a whole number from " + least + " to " + Units.count(most));
            }
            return Integer.parseInt(text);
        });
    }

    /** Such as 2TB. */
    Optional<Long> bytes(String name) {
        try {
            return given(name).map(text -> Units.parseBytes(name, text));
        } catch (BadSetting e) {
            throw new BadRequest(name + " " + e.getMessage());
        }
    }

    private Optional<Duration> length() {
        try {
            return given("length").map(text -> Units.parseDuration("length", text));
        } catch (BadSetting e) {
            throw new BadRequest("length " + e.getMessage());
        }
    }

    private Optional<Instant> time(String name) {
        String problem = name + " must be a time from 1970 on, such as 2026-03-02T18:00:00Z";
        try {
            Optional<Instant> time = given(name).map(Instant::parse);
            if (time.filter(at -> at.isBefore(Instant.EPOCH) || at.isAfter(Span.LATEST))
                    .isPresent()) {
                throw new BadRequest(problem);
            }
            return time;
        } catch (DateTimeException e) {
            throw new BadRequest(problem);
        }
    }
}
