package io.ampwatch.console.caches;

import io.ampwatch.transport.kafka.Cluster;
import io.ampwatch.transport.kafka.Topic;
import io.ampwatch.transport.kafka.TopicTailer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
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

    public Freshness spaces() {
        return freshness(spaces);
    }

    public Freshness tables() {
        return freshness(tables);
    }

    public Unreadable unreadable() {
        Map<String, String> byTopic = new TreeMap<>();
        Stream.concat(spaces.stream(), tables.stream())
                .forEach(reader -> byTopic.putAll(reader.skipped().problems()));
        return new Unreadable(
                List.copyOf(byTopic.values()),
                Stream.of(Topic.SPACE_STATUS, Topic.TABLE_STATUS)
                        .flatMap(topic -> Stream.ofNullable(byTopic.get(cluster.name(topic))))
                        .toList());
    }

    @Override
    public void close() throws InterruptedException {
        for (TopicTailer reader :
                Stream.concat(spaces.stream(), tables.stream()).toList()) {
            reader.close();
        }
    }

    private static Freshness freshness(Optional<TopicTailer> tailer) {
        return tailer.filter(TopicTailer::hasCaughtUpOnce)
                .map(reader -> reader.isCurrent() ? Freshness.CURRENT : Freshness.BEHIND)
                .orElse(Freshness.LOADING);
    }
}
