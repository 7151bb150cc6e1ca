package io.ampwatch.streams.stores;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.apache.kafka.streams.processor.TaskId;

/**
 * The tasks whose stores other threads may read. Kafka Streams closes a store without waiting for such a reader, and
 * RocksDB then crashes the process.
 */
public final class OpenTasks {
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    private final Set<TaskId> open = ConcurrentHashMap.newKeySet();

    public void add(TaskId task) {
        open.add(task);
    }

    /** Waits for the reads that are under way. Call it before the task's stores close. */
    public void remove(TaskId task) {
        lock.writeLock().lock();
        try {
            open.remove(task);
        } finally {
            lock.writeLock().unlock();
        }
    }

    public boolean contains(TaskId task) {
        return open.contains(task);
    }

    /** No task is removed during the read. */
    public <T> T keepOpen(Supplier<T> read) {
        lock.readLock().lock();
        try {
            return read.get();
        } finally {
            lock.readLock().unlock();
        }
    }
}
