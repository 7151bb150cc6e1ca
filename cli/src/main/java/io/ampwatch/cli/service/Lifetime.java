package io.ampwatch.cli.service;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.common.utils.Utils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a command has opened. It is closed in reverse order when the command ends or a signal ends the process. */
public final class Lifetime implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lifetime.class);

    private final Deque<AutoCloseable> parts = new ArrayDeque<>();
    private final Thread onSignal = new Thread(this::closeParts, "shutdown");
    private volatile boolean ending;
    private volatile boolean keepFolders;

    public Lifetime() {
        Runtime.getRuntime().addShutdownHook(onSignal);
    }

    /** A signal that comes meanwhile waits for this part, and closes it with the rest. */
    public synchronized <T extends AutoCloseable> T open(Callable<T> opener) throws Exception {
        if (ending) {
            throw new InterruptedException();
        }
        T part = opener.call();
        parts.push(part);
        return part;
    }

    boolean isEnding() {
        return ending;
    }

    public synchronized void atEnd(AutoCloseable action) {
        parts.push(action);
    }

    public synchronized Path temporaryFolder() throws IOException {
        Path folder = Files.createTempDirectory("ampwatch-");
        atEnd(() -> {
            if (!keepFolders) {
                Utils.delete(folder.toFile());
            }
        });
        return folder;
    }

    /** Keeps the temporary folders at the end, because an error message points to a log in one. */
    void keepTemporaryFolders() {
        keepFolders = true;
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(onSignal);
        } catch (IllegalStateException signalled) {
            // The hook ends the process. Whatever failed here did so because its parts were closed under it.
            while (true) {
                LockSupport.park();
            }
        }
        closeParts();
    }

    private void closeParts() {
        ending = true;
        synchronized (this) {
            while (!parts.isEmpty()) {
                try {
                    parts.pop().close();
                } catch (Exception e) {
                    LOG.warn("A part did not close cleanly: {}", e.toString());
                }
            }
        }
    }
}
