package io.ampwatch.console.api;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import io.ampwatch.schemas.avro.TableStatus;
import io.ampwatch.schemas.encoding.Json;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Tables as a file for a spreadsheet. */
final class TablesCsv {
    /** Without it, spreadsheets do not read the file as UTF-8. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private static final List<String> FIELDS = List.of(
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

    private TablesCsv() {}

    static String of(List<TableStatus> tables) throws IOException {
        StringWriter text = new StringWriter().append(BYTE_ORDER_MARK);
        try (CsvWriter csv = CsvWriter.builder().quoteStrategy(new QuoteText()).build(text)) {
            csv.writeRecord(FIELDS);
            tables.stream()
                    .map(Json::of)
                    .forEach(table -> csv.writeRecord(
                            FIELDS.stream().map(table::get).map(TablesCsv::cell).toList()));
        }
        return text.toString();
    }

    /** An apostrophe keeps a spreadsheet from running a name as a formula. */
    private static String cell(JsonNode value) {
        if (value.isArray()) {
            return value.valueStream().map(JsonNode::asText).collect(Collectors.joining(" "));
        }
        return value.isTextual() ? value.asText().replaceFirst("^[=+\\-@＝＋－＠]", "'$0") : value.asText("");
    }

    /** Quotes all text, since some spreadsheets also split at a semicolon, and would run a formula after one. */
    private static final class QuoteText implements QuoteStrategy {
        private static final Set<String> TEXT =
                Set.of("system", "database", "table", "sampledAt", "statistics", "collectedAt", "sample");

        @Override
        public boolean quoteValue(int line, int column, String value) {
            return line > 1 && TEXT.contains(FIELDS.get(column));
        }
    }
}
