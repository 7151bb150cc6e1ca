package io.ampwatch.rules.remedies;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.SpaceState;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A script as it is put together: comments that explain it, statements in the order to run them, and their undo. */
final class Script {
    private final boolean releaseHasSkew;
    private final List<String> comments = new ArrayList<>();
    private final Set<String> assumptions = new LinkedHashSet<>();
    private final List<String> statements = new ArrayList<>();
    private final Deque<String> undo = new ArrayDeque<>();

    Script(boolean releaseHasSkew) {
        this.releaseHasSkew = releaseHasSkew;
    }

    void explain(String sentence) {
        comments.add(sentence);
    }

    /** Says so once, however often it is assumed. */
    void assume(String sentence) {
        assumptions.add(sentence);
    }

    /** Shows a statement inside a comment, since it would be refused as things stand. */
    void suggest(String condition, SpaceState state, SpaceLimits limits) {
        explain(condition + ": "
                + new ModifyStatement(state, releaseHasSkew).sql(limits.limitBytes(), limits.skewPercent()));
    }

    void modify(SpaceState state, SpaceLimits before, SpaceLimits after) {
        ModifyStatement statement = new ModifyStatement(state, releaseHasSkew);
        assumptions.addAll(statement.assumptions());
        statements.add(statement.sql(after.limitBytes(), after.skewPercent()));
        undo.addFirst(statement.sql(before.limitBytes(), before.skewPercent()));
    }

    String sql() {
        return Stream.of(
                        comments.stream().map(line -> "-- " + line),
                        assumptions.stream().map(line -> "-- " + line),
                        statements.stream(),
                        undo.stream().map(line -> "-- Undo: " + line))
                .flatMap(lines -> lines)
                .map(line -> line + "\n")
                .collect(Collectors.joining());
    }
}
