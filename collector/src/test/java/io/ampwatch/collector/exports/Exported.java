package io.ampwatch.collector.exports;

import io.ampwatch.collector.Events;
import io.ampwatch.collector.exports.values.ExportContext;
import io.ampwatch.schemas.avro.SpaceSample;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.common.utils.Utils;

/** Reads texts as exported files, named f0, f1 and so on. */
final class Exported {
    static final Instant NOW = Instant.parse("2026-06-01T00:00:00Z");
    static final ExportContext IN_UTC = new ExportContext("prod", ZoneId.of("UTC"), NOW, NOW);

    private Exported() {}

    static List<SpaceSample> samples(String... texts) {
        return events(SpaceSample.class, IN_UTC, texts);
    }

    static <T> List<T> events(Class<T> type, ExportContext context, String... texts) {
        return events(type, context, warning -> {}, texts);
    }

    static <T> List<T> events(Class<T> type, ExportContext context, Consumer<String> warnings, String... texts) {
        try {
            Path folder = Files.createTempDirectory("exported");
            try {
                List<Path> files = new ArrayList<>();
                for (String text : texts) {
                    files.add(Files.writeString(folder.resolve("f" + files.size()), text));
                }
                List<Object> events = new ArrayList<>();
                Events sink = Events.of(space -> events.add(space.getEvent()), table -> events.add(table.getEvent()));
                Exports.read(files, context, folder, share -> {}, sink, warnings);
                return events.stream().filter(type::isInstance).map(type::cast).toList();
            } finally {
                Utils.delete(folder.toFile());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
