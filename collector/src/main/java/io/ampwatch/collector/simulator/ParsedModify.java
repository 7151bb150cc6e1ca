package io.ampwatch.collector.simulator;

import io.ampwatch.collector.simulator.StatementRefused.Reason;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One MODIFY statement that sets one limit. {@code skewPercent} is null where the statement omits SKEW. */
record ParsedModify(
        String text,
        Target target,
        String name,
        SpaceKind kind,
        long bytes,
        @Nullable Integer skewPercent) {
    enum Target {
        DATABASE,
        USER,
        PROFILE
    }

    private static final Pattern BLANKS_AND_COMMENTS = Pattern.compile("(?:\\s+|--[^\\r\\n]*|(?s:/\\*.*?\\*/))*+");
    private static final Pattern STATEMENT = Pattern.compile(
            "MODIFY\\s+(?<target>DATABASE|USER|PROFILE)\\s+\"(?<name>(?:[^\"]|\"\")+)\""
                    + "\\s+AS\\s+(?<kind>PERM|SPOOL|TEMPORARY)\\s*=\\s*(?<bytes>\\d{1,18})"
                    + "(?:\\s+SKEW\\s*=\\s*(?<skew>\\d{1,5})\\s+PERCENT)?\\s*;",
            Pattern.CASE_INSENSITIVE);

    /** The statements of a script. Anything but these and comments is a syntax error. */
    static List<ParsedModify> all(String script) {
        List<ParsedModify> statements = new ArrayList<>();
        Matcher statement = STATEMENT.matcher(script);
        for (int at = skipComments(script, 0); at < script.length(); at = skipComments(script, statement.end())) {
            if (!statement.region(at, script.length()).lookingAt()) {
                throw new StatementRefused(
                        Reason.SYNTAX, script.substring(at).lines().findFirst().orElseThrow());
            }
            statements.add(of(statement));
        }
        return statements;
    }

    void require(boolean condition, Reason otherwise) {
        if (!condition) {
            throw new StatementRefused(otherwise, text);
        }
    }

    private static int skipComments(String script, int from) {
        Matcher comments = BLANKS_AND_COMMENTS.matcher(script).region(from, script.length());
        return comments.lookingAt() ? comments.end() : from;
    }

    private static ParsedModify of(Matcher match) {
        String kind = match.group("kind").toUpperCase(Locale.ROOT);
        Integer skew = match.group("skew") == null ? null : Integer.valueOf(match.group("skew"));
        ParsedModify statement = new ParsedModify(
                match.group(),
                Target.valueOf(match.group("target").toUpperCase(Locale.ROOT)),
                match.group("name").replace("\"\"", "\""),
                kind.equals("TEMPORARY") ? SpaceKind.TEMP : SpaceKind.valueOf(kind),
                Long.parseLong(match.group("bytes")),
                skew);
        statement.require(skew == null || skew <= Contract.UNLIMITED_SKEW, Reason.SYNTAX);
        if (statement.target == Target.PROFILE) {
            statement.require(skew == null && statement.kind != SpaceKind.PERM, Reason.SYNTAX);
        }
        return statement;
    }
}
