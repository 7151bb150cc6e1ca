package io.ampwatch.transport.threads;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** A task on a thread of its own. Its failure is fatal, unless the worker was asked to stop before. */
public final class Worker {
    /** The task should return soon after {@code running} has turned false. */
    public interface Task {
        void run(BooleanSupplier running) throws InterruptedException;
    }

    private final Thread thread;
    private volatile boolean running = true;

    public Worker(String name, Task task, Consumer<Throwable> onFatal) {
        thread = new Thread(() -> run(task, onFatal), name);
        thread.start();
    }

    /** Asks the task to end, and does not wait for it. */
    public void stop() {
        running = false;
    }

    /** Stops the task at once, by interrupting whatever it waits for. */
    public void interrupt() {
        stop();
        thread.interrupt();
    }

    public void join(Duration timeout) throws InterruptedException {
        TimeUnit.NANOSECONDS.timedJoin(thread, timeout.toNanos());
    }

    public void join() throws InterruptedException {
        thread.join();
    }

    private void run(Task task, Consumer<Throwable> onFatal) {
        try {
            task.run(() -> running);
        } catch (InterruptedException | RuntimeException | Error e) {
            if (running) {
                onFatal.accept(e);
            }
        }
    }
}
