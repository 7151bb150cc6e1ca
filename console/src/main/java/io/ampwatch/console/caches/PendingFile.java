package io.ampwatch.console.caches;

import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.encoding.AvroSerde;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps the pending {@link Changes} on disk. A service often restarts during the very outage that holds them up. */
public record PendingFile(Path file) {
    private static final Logger LOG = LoggerFactory.getLogger(PendingFile.class);
    private static final AvroSerde<SpecificRecord> VALUES =
            new AvroSerde<>(List.of(Silence.class, AcknowledgedAlert.class));

    /** Adds what is on disk to the changes, and from then on saves them whenever they change. */
    public void keep(Changes changes) {
        try {
            for (String line : Files.exists(file) ? Files.readAllLines(file) : List.<String>of()) {
                String[] cells = line.split(" ", 3);
                changes.add(cells[2], VALUES.decode(Base64.getDecoder().decode(cells[1])), Instant.parse(cells[0]));
            }
        } catch (IOException | RuntimeException e) {
            LOG.warn("The pending silences and acknowledgements in {} cannot all be read: {}", file, e.toString());
        }
        changes.onPendingChanged(this::save);
    }

    /** A full disk must not keep a change from Kafka. */
    private void save(List<Changes.Change> pending) {
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try {
            Files.write(draft, pending.stream().map(PendingFile::line).toList());
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            LOG.warn("The pending silences and acknowledgements cannot be saved in {}: {}", file, e.toString());
        }
    }

    private static String line(Changes.Change change) {
        return change.askedAt() + " " + Base64.getEncoder().encodeToString(VALUES.encode(change.value())) + " "
                + change.key();
    }
}
