package io.ampwatch.collector.teradata.jdbc;

import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs calls to the driver on other threads, so that the caller can give up on one. Teradata's driver has no time-out
 * for preparing a statement, and ignores interrupts. One thread uses a watchdog.
 */
final class Watchdog {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);

    /** Each call that hangs holds a session on Teradata, so they must not pile up. */
    private static final int MOST_HANGING = 2;

    /** The threads are daemons, since a driver that hangs must not keep the process alive. */
    private static final Executor THREADS = Executors.newCachedThreadPool(call -> {
        Thread thread = new Thread(call, "collector-jdbc");
        thread.setDaemon(true);
        return thread;
    });

    /** The caller has given up on a call that may still be running, so its session is of no further use. */
    static final class Abandoned extends SQLTimeoutException {
        private Abandoned(String message) {
            super(message);
        }
    }

    private final List<Future<?>> hanging = new ArrayList<>();

    /**
     * If the result comes too late and can be closed, it is closed.
     *
     * @param step names the call in a message, as in "the logon"
     */
    @SuppressWarnings("FutureReturnValueIgnored") // Nobody waits for a late result.
    <T> T call(String step, long seconds, Callable<T> call) throws SQLException {
        hanging.removeIf(Future::isDone);
        if (hanging.size() >= MOST_HANGING) {
            throw new SQLException("earlier sessions still hang, and no more are opened until one of them ends");
        }
        if (Thread.currentThread().isInterrupted()) {
            throw new Abandoned(step + " was interrupted");
        }
        CompletableFuture<T> result = start(call);
        try {
            return result.get(seconds, TimeUnit.SECONDS);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof SQLException refused
                    ? refused
                    : new SQLException("the driver failed with " + e.getCause(), e.getCause());
        } catch (InterruptedException | TimeoutException e) {
            hanging.add(result);
            result.thenAccept(late -> {
                if (late instanceof AutoCloseable resource) {
                    end(resource);
                }
            });
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
                throw new Abandoned(step + " was interrupted");
            }
            throw new Abandoned(step + " got no answer in " + seconds + " s");
        }
    }

    /** Closes or cancels something, and waits a second at most for that. */
    static void end(AutoCloseable ending) {
        start(() -> {
                    ending.close();
                    return true;
                })
                .orTimeout(1, TimeUnit.SECONDS)
                .exceptionally(failure -> {
                    LOG.debug("A session did not end cleanly: {}", failure.getClass());
                    return false;
                })
                .join();
    }

    private static <T> CompletableFuture<T> start(Callable<T> call) {
        CompletableFuture<T> result = new CompletableFuture<>();
        THREADS.execute(() -> {
            try {
                result.complete(call.call());
            } catch (Exception | Error e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }
}
