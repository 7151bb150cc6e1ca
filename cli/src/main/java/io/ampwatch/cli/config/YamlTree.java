package io.ampwatch.cli.config;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.schemas.text.Quoted;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** A YAML document with every value as text, and the line of each key, by a path such as /systems/0/name. */
final class YamlTree {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private final Map<String, Integer> lines = new HashMap<>();
    private final UnaryOperator<String> expand;
    private final JsonNode root;

    /** The parser's own messages quote the file, which may hold secrets, so a refusal gives just the line. */
    YamlTree(String text, UnaryOperator<String> expand) throws IOException {
        this.expand = expand;
        try (YAMLParser parser = new YAMLFactory().createParser(text)) {
            JsonToken first = parser.nextToken();
            root = first == null ? NODES.nullNode() : read(parser, "");
            if (parser.nextToken() != null) {
                throw new BadUsage("a second document starts here").at(place(parser.currentTokenLocation()));
            }
        } catch (JsonProcessingException e) {
            throw new BadUsage("this is not valid YAML: check the indentation, quotes and brackets")
                    .at(
                            e.getCause() instanceof MarkedYAMLException marked
                                    ? "line " + (marked.getProblemMark().getLine() + 1)
                                    : place(e.getLocation()));
        }
    }

    JsonNode root() {
        return root;
    }

    /** For a key that is missing, the line of its parent. */
    int line(String path) {
        Integer line = lines.get(path);
        if (line != null) {
            return line;
        }
        return path.isEmpty() ? 1 : line(path.substring(0, path.lastIndexOf('/')));
    }

    private JsonNode read(YAMLParser parser, String path) throws IOException {
        lines.putIfAbsent(path, parser.currentTokenLocation().getLineNr());
        if (parser.isCurrentAlias()) {
            throw new BadUsage("aliases are not supported: write the value out").at("line " + line(path));
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser, path);
            case START_ARRAY -> array(parser, path);
            case VALUE_NULL -> NODES.nullNode();
            default -> text(parser, path);
        };
    }

    private ObjectNode object(YAMLParser parser, String path) throws IOException {
        ObjectNode object = NODES.objectNode();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String key = parser.currentName();
            if (object.has(key)) {
                throw new BadUsage(Quoted.of(key) + " stands here twice").at(place(parser.currentTokenLocation()));
            }
            lines.put(path + '/' + key, parser.currentTokenLocation().getLineNr());
            parser.nextToken();
            object.set(key, read(parser, path + '/' + key));
        }
        return object;
    }

    private ArrayNode array(YAMLParser parser, String path) throws IOException {
        ArrayNode array = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            JsonNode entry = read(parser, path + '/' + array.size());
            if (!entry.isNull()) {
                array.add(entry);
            }
        }
        return array;
    }

    private JsonNode text(YAMLParser parser, String path) throws IOException {
        try {
            return parser.getText().isEmpty() ? NODES.nullNode() : NODES.textNode(expand.apply(parser.getText()));
        } catch (Refusal e) {
            throw e.at("line " + line(path));
        }
    }

    private static String place(JsonLocation location) {
        return "line " + (location == null ? 1 : location.getLineNr());
    }
}
