package io.ampwatch.console;

import com.fasterxml.jackson.databind.JsonNode;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Quoted;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The tables that a person has asked for, highest impact first, and the downloads of them. Empty text asks for all. */
record TableSearch(List<TableStatus> found) {
    private static final int STATEMENTS = 100;

    private static final List<String> CSV_FIELDS = List.of(
            "system",
            "database",
            "table",
            "sampledAt",
            "impact",
            "firing",
            "usedBytes",
            "amps",
            "skewFactor",
            "wastedBytes",
            "oneAmpSampleLow",
            "oneAmpSampleHigh",
            "statistics",
            "collectedAt",
            "changedRatio",
            "sampledOnSkew",
            "staging",
            "sample");

    static TableSearch of(List<TableStatus> all, String system, String text, String rule) {
        String wanted = Names.fold(text.strip());
        return new TableSearch(all.stream()
                .filter(table -> system.isEmpty() || table.getSystem().equalsIgnoreCase(system))
                .filter(table -> rule.isEmpty() || table.getFiring().contains(rule))
                .filter(table -> wanted.isEmpty()
                        || Names.fold(table.getDatabase() + "." + table.getTable())
                                .contains(wanted))
                .toList());
    }

    /** With a byte order mark, without which spreadsheets take it for another encoding. */
    String csv() {
        return found.stream()
                .map(table -> CSV_FIELDS.stream()
                        .map(field -> cell(Json.of(table.get(field))))
                        .collect(Collectors.joining(",")))
                .collect(Collectors.joining(
                        "\r\n", "\uFEFF" + String.join(",", CSV_FIELDS) + "\r\n", found.isEmpty() ? "" : "\r\n"));
    }

    String collectScript(String system) {
        List<TableStatus> stale = found.stream()
                .filter(table -> table.getCollectSql() != null && !table.getStaging())
                .sorted(Comparator.comparingLong(TableStatus::getCollectWorth).reversed())
                .toList();
        return "-- Statistics to collect on " + Quoted.of(system)
                + ", ranked by size, change and use, without staging tables: "
                + Math.min(STATEMENTS, stale.size()) + " of " + stale.size() + ".\n"
                + stale.stream()
                        .limit(STATEMENTS)
                        .map(TableStatus::getCollectSql)
                        .collect(Collectors.joining());
    }

    /** An apostrophe keeps a spreadsheet from running a name as a formula. */
    private static String cell(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(JsonNode::asText).collect(Collectors.joining(" "));
        }
        if (!value.isTextual()) {
            return value.isNull() ? "" : value.toString();
        }
        return '"' + value.asText().replaceFirst("^[=+\\-@＝＋－＠]", "'$0").replace("\"", "\"\"") + '"';
    }
}
