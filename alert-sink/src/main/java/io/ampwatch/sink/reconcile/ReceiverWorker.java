package io.ampwatch.sink.reconcile;

import io.ampwatch.transport.threads.Worker;
import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Runs one receiver's {@link Reconciler} on a thread of its own, so that no receiver waits for another. */
public final class ReceiverWorker {
    private static final Duration IDLE = Duration.ofMillis(200);

    /** Time for a message on its way to be accepted and written to the ledger, which saves a repeat after a restart. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final BlockingQueue<Consumer<Reconciler>> inbox = new LinkedBlockingQueue<>();
    private final Reconciler reconciler;
    private final Worker worker;

    public ReceiverWorker(String name, Reconciler reconciler, Consumer<Throwable> onFatal) {
        this.reconciler = reconciler;
        worker = new Worker("receiver-" + name, this::run, onFatal);
    }

    /** Queues a call of the reconciler. The queue is emptied before each message, so only latest states go out. */
    public void submit(Consumer<Reconciler> call) {
        inbox.add(call);
    }

    public boolean hasUnsentDigest() {
        return reconciler.hasUnsentDigest();
    }

    public static void stopAll(Collection<ReceiverWorker> all) throws InterruptedException {
        all.forEach(each -> each.worker.stop());
        long deadline = System.nanoTime() + GRACE.toNanos();
        for (ReceiverWorker each : all) {
            each.worker.join(Duration.ofNanos(deadline - System.nanoTime()));
            each.worker.interrupt();
            each.worker.join();
        }
    }

    private void run(BooleanSupplier running) throws InterruptedException {
        while (running.getAsBoolean()) {
            long wait = inbox.isEmpty() && !reconciler.deliverNext() ? IDLE.toMillis() : 0;
            Consumer<Reconciler> call = inbox.poll(wait, TimeUnit.MILLISECONDS);
            if (call != null) {
                call.accept(reconciler);
            }
        }
    }
}
