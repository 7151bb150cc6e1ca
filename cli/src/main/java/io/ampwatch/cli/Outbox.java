package io.ampwatch.cli;

import io.ampwatch.schemas.AvroSerde;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.schemas.avro.SpaceEvent;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Holds an import's samples on disk until its last row has proved good. */
final class Outbox implements Closeable {
    /** With keys and framing, this fits the telemetry topic's retention even if none of it is read meanwhile. */
    private static final int MAX_BYTES = 400_000_000;

    private static final AvroSerde<SpaceEvent> EVENTS = AvroSerde.of(SpaceEvent.class);

    private final Path file;
    private final DataOutputStream out;
    private long count;

    Outbox(Path scratch) throws IOException {
        file = scratch.resolve("outbox");
        out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    }

    void add(SpaceEvent event) {
        byte[] bytes = EVENTS.encode(event);
        try {
            out.writeInt(bytes.length);
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        count++;
        if (out.size() > MAX_BYTES) {
            throw new Refusal("these files make over " + MAX_BYTES / 1_000_000
                    + " MB of samples: import them in parts, oldest first. Nothing was sent.");
        }
    }

    /** Gives the number of events. */
    long drainTo(Consumer<SpaceEvent> events) throws IOException {
        out.flush();
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
            for (long i = 0; i < count; i++) {
                events.accept(EVENTS.decode(in.readNBytes(in.readInt())));
            }
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
