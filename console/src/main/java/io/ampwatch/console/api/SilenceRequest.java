package io.ampwatch.console.api;

import io.ampwatch.schemas.alerts.AlertMatcher;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.Matchers;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.names.NamePattern;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.text.Units;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The body of a request for a silence. Its names are taken literally: a star is no wildcard. */
record SilenceRequest(
        @Nullable String system,
        @Nullable String database,
        @Nullable String table,
        @Nullable String rule,
        @Nullable SpaceKind kind,
        @Nullable Severity severity,
        @Nullable String length,
        @Nullable String comment) {
    static final String FIELDS = "system, length and comment, and may have database, table, rule, kind and severity";

    Silence silence(String author, Instant now) {
        Matchers matchers = AlertMatcher.of(
                literal(BadSetting.required("system", system)),
                literal(database),
                literal(table),
                literal(rule),
                Stream.ofNullable(kind).toList(),
                Stream.ofNullable(severity).toList());
        return Silences.of(
                matchers,
                now,
                now.plus(Units.parseDuration("length", BadSetting.required("length", length))),
                author,
                BadSetting.required("comment", comment));
    }

    private static List<String> literal(@Nullable String name) {
        return Stream.ofNullable(name).map(NamePattern::literal).toList();
    }
}
