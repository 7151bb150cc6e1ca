package io.ampwatch.sink;

import java.time.Duration;
import java.util.Collection;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Runs one receiver's {@link Reconciler} on a thread of its own, so that no receiver waits for another. */
final class Courier {
    private static final Duration IDLE = Duration.ofMillis(200);

    /** Time for a message on its way to be accepted and written down, which saves a repeat after a restart. */
    private static final Duration GRACE = Duration.ofSeconds(3);

    private final BlockingQueue<Consumer<Reconciler>> inbox = new LinkedBlockingQueue<>();
    private final Reconciler reconciler;
    private final Consumer<Throwable> onFatal;
    private final Thread thread;
    private volatile boolean stopping;

    Courier(String name, Reconciler reconciler, Consumer<Throwable> onFatal) {
        this.reconciler = reconciler;
        this.onFatal = onFatal;
        thread = new Thread(this::run, "courier-" + name);
        thread.start();
    }

    /** All that is waiting is taken in before anything is sent, so only each alert's latest state goes out. */
    void tell(Consumer<Reconciler> news) {
        inbox.add(news);
    }

    static void stop(Collection<Courier> couriers) throws InterruptedException {
        couriers.forEach(courier -> courier.stopping = true);
        long deadline = System.nanoTime() + GRACE.toNanos();
        for (Courier courier : couriers) {
            TimeUnit.NANOSECONDS.timedJoin(courier.thread, deadline - System.nanoTime());
            courier.thread.interrupt();
            courier.thread.join();
        }
    }

    private void run() {
        try {
            while (!stopping) {
                long wait = inbox.isEmpty() && !reconciler.deliverNext() ? IDLE.toMillis() : 0;
                Consumer<Reconciler> news = inbox.poll(wait, TimeUnit.MILLISECONDS);
                if (news != null) {
                    news.accept(reconciler);
                }
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            if (!stopping) {
                onFatal.accept(e);
            }
        }
    }
}
