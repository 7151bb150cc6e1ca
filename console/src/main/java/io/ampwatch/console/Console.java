package io.ampwatch.console;

import io.ampwatch.console.api.AlertViews;
import io.ampwatch.console.api.Api;
import io.ampwatch.console.api.ChangesApi;
import io.ampwatch.console.api.Failures;
import io.ampwatch.console.api.HistoryApi;
import io.ampwatch.console.api.UnmatchedApi;
import io.ampwatch.console.caches.CacheReaders;
import io.ampwatch.console.caches.Caches;
import io.ampwatch.console.caches.ChangeWriter;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.console.caches.PendingFile;
import io.ampwatch.console.caches.RecordReader;
import io.ampwatch.console.history.CapacityPlans;
import io.ampwatch.console.history.FollowedStores;
import io.ampwatch.console.history.HistoryUnavailable;
import io.ampwatch.console.history.PlanningState;
import io.ampwatch.console.history.StoredHistory;
import io.ampwatch.console.pages.Pages;
import io.ampwatch.rules.capacity.Capacity;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.transport.kafka.WireFormat;
import io.javalin.config.RoutesConfig;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Puts the pages and the JSON API on a web server, and feeds their caches and their copy of the history from Kafka. */
public final class Console implements AutoCloseable {

    /** Twice this is well within the 10 seconds after which a page gives up. */
    private static final Duration LONGEST_PLANNING_WAIT = Duration.ofSeconds(2);

    /** A change that Kafka has not taken by then is answered as pending, before its page gives up. */
    private static final Duration LONGEST_CHANGE_WAIT = Duration.ofSeconds(5);

    private final Caches caches;
    private final CacheReaders readers;
    private final FollowedStores<StoredHistory> history;
    private final FollowedStores<PlanningState> planning;
    private final CapacityPlans plans;
    private final Policy policy;
    private final Api api;
    private final ChangeWriter.Store store;
    private Optional<ChangeWriter> writer = Optional.empty();
    private volatile @Nullable Consumer<Throwable> onFatal;

    /** {@code maintenance} tells which alerts are in a maintenance window at a given time. The history is kept in {@code folder}. */
    public Console(
            WireFormat wire,
            ConsoleLinks links,
            Function<Instant, Predicate<Alert>> maintenance,
            ChangeWriter.Store store,
            Policy policy,
            Path folder,
            Path pendingFile) {
        this.policy = policy;
        this.store = store;
        caches = new Caches(wire, RecordReader.of(wire.cluster()));
        new PendingFile(pendingFile).keep(caches.changes);
        readers = new CacheReaders(wire.cluster(), caches);
        history = StoredHistory.copiedTo(folder, wire.cluster());
        planning = PlanningState.copiedTo(folder, wire.cluster());
        plans = new CapacityPlans(this::workOut, LONGEST_PLANNING_WAIT);
        api = new Api(caches, readers::spaces, readers::tables, new AlertViews(caches, links, maintenance));
    }

    public void route(RoutesConfig routes) {
        Pages.route(routes);
        Failures.route(routes);
        Failures.watch(routes, readers::unreadable);
        api.route(routes);
        new ChangesApi(caches, readers::spaces, Guard::user, LONGEST_CHANGE_WAIT).route(routes);
        new UnmatchedApi(
                        caches,
                        () -> readers.spaces() == Freshness.CURRENT && readers.tables() == Freshness.CURRENT,
                        policy.thresholds())
                .route(routes);
        new HistoryApi(
                        history,
                        () -> history.isCurrent() && readers.spaces() == Freshness.CURRENT,
                        caches,
                        policy,
                        this::plan)
                .route(routes);
    }

    public void follow(Consumer<Throwable> onFatal) {
        this.onFatal = onFatal;
        readers.start(onFatal);
        writer = Optional.of(new ChangeWriter(caches, store, onFatal));
        history.follow(onFatal);
    }

    /** It does not wait for the history, which may take minutes to read. */
    public boolean isReady() {
        return readers.spaces() != Freshness.LOADING;
    }

    @Override
    public void close() throws InterruptedException {
        if (writer.isPresent()) {
            writer.get().close();
        }
        plans.close();
        readers.close();
        history.close();
        planning.close();
    }

    private Capacity plan(String system) throws InterruptedException {
        Consumer<Throwable> fatal = onFatal;
        if (fatal == null || !isReady()) {
            throw new HistoryUnavailable("the console has not caught up with Kafka");
        }
        // A million tables are worth copying only once somebody asks for a plan.
        planning.follow(fatal);
        planning.awaitFirstEnd(LONGEST_PLANNING_WAIT);
        return plans.of(system);
    }

    private Capacity workOut(String system) {
        List<SpaceStatus> spaces = caches.spaces.ofSystem(system).toList();
        return planning.read(state -> history.read(stored -> state.plan(system, stored, spaces, policy)));
    }
}
