package io.ampwatch.console.caches;

import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.TopicTailer;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Feeds the caches. Spaces and tables have a reader each, so that a million tables never delay the news of a space. */
public final class CacheReaders implements AutoCloseable {
    private final Cluster cluster;
    private final Caches caches;
    private volatile Optional<TopicTailer> spaces = Optional.empty();
    private volatile Optional<TopicTailer> tables = Optional.empty();

    public CacheReaders(Cluster cluster, Caches caches) {
        this.cluster = cluster;
        this.caches = caches;
    }

    public void start(Consumer<Throwable> onFatal) {
        spaces = Optional.of(new TopicTailer(cluster, caches.spaceTopics(), onFatal));
        tables = Optional.of(new TopicTailer(cluster, caches.tableTopics(), onFatal));
    }

    public boolean isReady() {
        return spaces.filter(TopicTailer::hasCaughtUpOnce).isPresent();
    }

    public boolean spacesAreCurrent() {
        return spaces.filter(reader -> reader.isCurrent(Instant.now())).isPresent();
    }

    public boolean tablesAreCurrent() {
        return tables.filter(reader -> reader.isCurrent(Instant.now())).isPresent();
    }

    @Override
    public void close() throws InterruptedException {
        for (TopicTailer reader :
                Stream.concat(spaces.stream(), tables.stream()).toList()) {
            reader.close();
        }
    }
}
