package io.ampwatch.cli.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.BadUsage;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.receivers.ReceiverSettingsReader;
import io.ampwatch.sink.receivers.Secret;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.RecordComponent;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads a {@link Config}. A refusal names the line and the key, and never a value, which may be a secret. */
public final class ConfigFile {
    private static final Pattern REFERENCE = Pattern.compile("\\$\\{(file:)?([^}\\p{Cc}]{1,500})}");
    private static final int MAX_BYTES = 1 << 20;
    private static final ObjectMapper BINDER = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(DeserializationFeature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            .enable(DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .addModule(new SimpleModule().addDeserializer(ReceiverSettings.class, new ReceiverSettingsReader()))
            .build();

    private ConfigFile() {}

    public static Config read(Path file, Map<String, String> environment) throws IOException {
        String text = text(file);
        try {
            return parse(text, environment);
        } catch (Refusal e) {
            throw new BadUsage(file + ", " + e.getMessage());
        }
    }

    public static Config defaults() throws IOException {
        return parse("", Map.of());
    }

    private static Config parse(String text, Map<String, String> environment) throws IOException {
        YamlTree yaml = new YamlTree(text, value -> expand(value, environment));
        try {
            return BINDER.treeToValue(yaml.root().isNull() ? BINDER.createObjectNode() : yaml.root(), Config.class);
        } catch (JsonMappingException e) {
            String path = e.getPath().stream()
                    .map(step -> "/" + (step.getFieldName() == null ? step.getIndex() : step.getFieldName()))
                    .collect(Collectors.joining());
            // Jackson builds a record before it looks at unknown keys, but a misspelt key explains a missing one.
            if (e instanceof ValueInstantiationException built
                    && !built.getType().isTypeOrSubTypeOf(ReceiverSettings.class)) {
                checkKeys(yaml, path, built.getType().getRawClass());
            }
            if (e.getCause() instanceof BadSetting setting) {
                throw refusal(yaml, path + '/' + setting.key(), String.valueOf(setting.getMessage()));
            }
            if (e instanceof UnrecognizedPropertyException unknown) {
                checkKeys(
                        yaml,
                        path.substring(
                                0, path.length() - unknown.getPropertyName().length() - 1),
                        unknown.getReferringClass());
            }
            throw refusal(yaml, path, problem(e));
        }
    }

    private static void checkKeys(YamlTree yaml, String path, Class<?> settings) {
        List<String> known = Arrays.stream(settings.getRecordComponents())
                .map(RecordComponent::getName)
                .toList();
        try {
            BadSetting.onlyKnownKeys(yaml.root().at(path).fieldNames(), known);
        } catch (BadSetting e) {
            throw refusal(yaml, path + '/' + e.key(), String.valueOf(e.getMessage()));
        }
    }

    private static Refusal refusal(YamlTree yaml, String path, String problem) {
        // A key runs on into its value where its colon or the blank after it is missing.
        String key = path.isEmpty()
                ? "the file"
                : path.substring(1)
                        .replaceAll("/\\d+(?=/|$)", "")
                        .replace('/', '.')
                        .replaceFirst("(?s)[^\\w.-].*|(?<=.{100}).+", "...");
        return new BadUsage(key + " " + problem).at("line " + yaml.line(path));
    }

    private static String problem(JsonMappingException e) {
        Class<?> wanted = e instanceof MismatchedInputException mismatch ? mismatch.getTargetType() : null;
        if (wanted != null && wanted.isEnum()) {
            return Arrays.stream(wanted.getEnumConstants())
                    .map(symbol -> Names.label((Enum<?>) symbol))
                    .collect(Collectors.joining(", ", "must be one of: ", ""));
        }
        if (wanted == Boolean.class) {
            return "must be true or false";
        }
        if (wanted == Integer.class) {
            return "must be a whole number";
        }
        return wanted == String.class || wanted == Secret.class
                ? "must be a single value"
                : "must hold keys with values";
    }

    private static String expand(String value, Map<String, String> environment) {
        return REFERENCE.matcher(value).replaceAll(reference -> {
            String name = reference.group(2);
            String secret = reference.group(1) == null
                    ? environment.getOrDefault(name, "")
                    : text(Path.of(name)).strip();
            if (secret.isEmpty()) {
                throw new BadUsage(reference.group() + " is empty or not set");
            }
            return Matcher.quoteReplacement(secret);
        });
    }

    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new BadUsage("this is over 1 MiB, so it is no configuration or secret").at(file.toString());
            }
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw new BadUsage("this is not valid text: save it as UTF-8").at(file.toString());
        } catch (IOException e) {
            throw new BadUsage(Files.exists(file) ? "this is not a readable file" : "there is no such file")
                    .at(file.toString());
        }
    }
}
