package io.ampwatch.cli.service;

import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** The folder of one instance, which it holds locked while it runs. */
final class DataDir implements AutoCloseable {
    private final Path root;
    private final FileChannel lock;

    DataDir(Path folder) throws IOException {
        root = folder.toAbsolutePath().normalize();
        try {
            lock = FileChannel.open(
                    Files.createDirectories(root).resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new BadUsage("the data folder " + root + " cannot be written: set dataDir to another");
        }
        if (lock.tryLock() == null) {
            lock.close();
            throw new BadUsage(
                    "another AmpWatch is running on " + root + ": stop it, or set dataDir to another folder");
        }
    }

    Path root() {
        return root;
    }

    Path broker() {
        return root.resolve("kafka");
    }

    Path libraryLog() {
        return root.resolve("kafka.log");
    }

    /** Local state mirrors one cluster's changelogs, and would be wrong for any other. */
    Path state(String clusterId) {
        return root.resolve("state").resolve(clusterId);
    }

    String instanceId() throws IOException {
        return random(root.resolve("instance-id"));
    }

    Path passwordFile() {
        return root.resolve("console-password");
    }

    /** Made once, in a file that only its owner can read. */
    static String random(Path file) throws IOException {
        if (!Files.exists(file) || Files.size(file) == 0) {
            Path made =
                    Files.writeString(Files.createTempFile(file.getParent(), "random", ""), UUID.randomUUID() + "\n");
            Files.move(made, file, StandardCopyOption.REPLACE_EXISTING);
        }
        return Files.readString(file).strip();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
