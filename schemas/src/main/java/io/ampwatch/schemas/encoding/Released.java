package io.ampwatch.schemas.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;

/** Every version of a stored schema that a release has written. Each line of the file is one, in Avro's canonical form. */
final class Released {
    static final Map<Long, Schema> BY_FINGERPRINT = read();

    private Released() {}

    private static Map<Long, Schema> read() {
        try (InputStream file = requireNonNull(Released.class.getResourceAsStream("/released-schemas.jsonl"))) {
            return new String(file.readAllBytes(), UTF_8)
                    .lines()
                    .map(line -> new Schema.Parser().parse(line))
                    .collect(Collectors.toUnmodifiableMap(SchemaNormalization::parsingFingerprint64, schema -> schema));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
