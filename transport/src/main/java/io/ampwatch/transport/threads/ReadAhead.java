package io.ampwatch.transport.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.apache.kafka.common.errors.InterruptException;

/** Runs a source on a second thread, a little ahead of its reader, who sees the items and any failure in their order. */
public final class ReadAhead<T> {
    private static final int BATCH_BYTES = 64 << 10;
    private static final int BATCHES = 64;

    /** An empty batch is the last. */
    private final BlockingQueue<List<T>> batches = new ArrayBlockingQueue<>(BATCHES);

    private final ToIntFunction<T> bytes;
    private List<T> batch = new ArrayList<>();
    private int batchBytes;

    private ReadAhead(ToIntFunction<T> bytes) {
        this.bytes = bytes;
    }

    /**
     * Returns only once the source has ended, also if the reader fails.
     *
     * @param bytes about what an item takes, which bounds how far the source runs ahead
     */
    public static <T> void run(Consumer<Consumer<T>> source, ToIntFunction<T> bytes, Consumer<T> reader) {
        ReadAhead<T> ahead = new ReadAhead<>(bytes);
        ExecutorService thread = Executors.newSingleThreadExecutor();
        CompletableFuture<Void> done = CompletableFuture.runAsync(() -> ahead.fill(source), thread);
        try {
            for (List<T> items = ahead.batches.take(); !items.isEmpty(); items = ahead.batches.take()) {
                items.forEach(reader);
            }
            done.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException failure ? failure : e;
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } finally {
            thread.shutdownNow();
            done.exceptionally(failure -> null).join();
        }
    }

    private void fill(Consumer<Consumer<T>> source) {
        try {
            source.accept(this::add);
        } finally {
            if (!batch.isEmpty()) {
                handOver();
            }
            handOver();
        }
    }

    private void add(T item) {
        batch.add(item);
        batchBytes += bytes.applyAsInt(item);
        if (batchBytes >= BATCH_BYTES) {
            handOver();
        }
    }

    /** The exception leaves the thread interrupted, so that no later batch waits for a reader who has gone. */
    private void handOver() {
        try {
            batches.put(batch);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
        batch = new ArrayList<>();
        batchBytes = 0;
    }
}
