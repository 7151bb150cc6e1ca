package io.ampwatch.cli.service;

import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The folder of one instance, which it holds locked while it runs. What it keeps there is its owner's alone. */
final class DataDir implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(DataDir.class);

    /** What AmpWatch puts in the folder, and what a new file system comes with. */
    private static final Pattern OWN_NAME = Pattern.compile(
            "lock|kafka|kafka\\.log(\\.1)?|state|pending|instance-id|console-password|random\\d+|lost\\+found");

    private static final int STICKY_BIT = 0x200;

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
        makePrivate();
    }

    Path root() {
        return root;
    }

    Path broker() throws IOException {
        return privateFolder("kafka");
    }

    Path libraryLog() {
        return root.resolve("kafka.log");
    }

    /** Local state mirrors one cluster's changelogs, and would be wrong for any other. */
    Path state(String clusterId) throws IOException {
        Path ofCluster = state().resolve(clusterId);
        // Else the applications race to make it, and Kafka Streams fails the one that loses.
        return Files.exists(ofCluster, LinkOption.NOFOLLOW_LINKS) ? ofCluster : Files.createDirectory(ofCluster);
    }

    /** The console checks by itself that its copy of the history is that of the present topics. */
    Path consoleState() throws IOException {
        return state().resolve("console");
    }

    /** Kafka does not have these yet, so they are no part of the state, which may be wiped. */
    Path pendingChanges() throws IOException {
        return privateFolder("pending").resolve("changes");
    }

    private Path state() throws IOException {
        Path state = root.resolve("state");
        if (Files.isRegularFile(state) && !isShared()) {
            LOG.warn("The local state in {} is damaged, and is being rebuilt from Kafka: it is not a folder", state);
            Files.delete(state);
        }
        return privateFolder("state");
    }

    String instanceId() throws IOException {
        return random(root.resolve("instance-id"));
    }

    static Path passwordFile(Path folder) {
        return folder.toAbsolutePath().normalize().resolve("console-password");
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

    /** A folder that holds other things, such as a home folder, keeps its mode. AmpWatch's files in it are still closed. */
    private void makePrivate() throws IOException {
        if (!isShared()) {
            restrict(root);
        }
        for (Path entry : entries()) {
            if (isOwn(entry) && !entry.endsWith("lost+found") && !restrict(entry)) {
                LOG.warn("Others may be able to read {}: give it to the user that AmpWatch runs as.", entry);
            }
        }
    }

    private boolean isShared() throws IOException {
        boolean sticky = root.getFileSystem().supportedFileAttributeViews().contains("unix")
                && ((int) Files.getAttribute(root, "unix:mode") & STICKY_BIT) != 0;
        return sticky || !entries().stream().allMatch(DataDir::isOwn);
    }

    private Path privateFolder(String name) throws IOException {
        Path folder = root.resolve(name);
        if (!Files.isDirectory(folder)) {
            if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
                throw new BadUsage(folder + " is not a folder: move it away, or set dataDir to another folder");
            }
            restrict(Files.createDirectory(folder));
        }
        return folder;
    }

    private List<Path> entries() throws IOException {
        try (Stream<Path> entries = Files.list(root)) {
            return entries.toList();
        }
    }

    private static boolean isOwn(Path entry) {
        return OWN_NAME.matcher(String.valueOf(entry.getFileName())).matches();
    }

    /** False where the mode cannot be changed, as on a mounted volume that belongs to another user. */
    private static boolean restrict(Path path) {
        try {
            Files.setPosixFilePermissions(
                    path, PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
            return true;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }
}
