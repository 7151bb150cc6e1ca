package io.ampwatch.cli.config;

import io.ampwatch.sink.heartbeat.HeartbeatSettings;
import io.ampwatch.sink.digest.DigestSettings;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.TeradataSettings;
import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.rules.policy.ThresholdSettings;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.NamePattern;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.sink.SinkSettings;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.RouteSettings;
import io.ampwatch.sink.routing.WindowSettings;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The configuration file. A key that is left out arrives as null, and the constructors put in its default. */
public record Config(
        String dataDir,
        Http http,
        KafkaSettings kafka,
        List<TeradataSystem> systems,
        List<ReceiverSettings> receivers,
        List<RouteSettings> routes,
        List<WindowSettings> maintenance,
        DigestSettings digest,
        @Nullable HeartbeatSettings heartbeat,
        List<ThresholdSettings> thresholds,
        Metrics metrics,
        @Nullable String consoleUrl,
        @Nullable String runbookUrl) {
    static final int MAX_PORT = 65_535;

    public Config {
        dataDir = requireNonNullElse(dataDir, "data");
        http = requireNonNullElse(http, new Http(Http.DEFAULT_HOST, Http.DEFAULT_PORT, null));
        kafka = requireNonNullElse(kafka, KafkaSettings.embeddedOn(null));
        systems = requireNonNullElse(systems, List.of());
        receivers = receivers == null || receivers.isEmpty() ? List.of(ReceiverSettings.DEFAULT) : receivers;
        thresholds = requireNonNullElse(thresholds, List.of());
        metrics = requireNonNullElse(metrics, new Metrics(Metrics.DEFAULT_TABLES));
        checkUnique("systems", systems, TeradataSystem::name);
        checkUnique("receivers", receivers, ReceiverSettings::name);
        routes = requireNonNullElse(routes, List.of());
        maintenance = requireNonNullElse(maintenance, List.of());
        digest = requireNonNullElse(digest, DigestSettings.DEFAULT);
        Optional.ofNullable(consoleUrl).ifPresent(url -> io.ampwatch.transport.http.Http.checkUrl("consoleUrl", url));
        checkRoutes(routes, receivers);
        checkBatchUsers(systems, receivers);
    }

    public record Http(String host, Integer port, @Nullable String password) {
        private static final String DEFAULT_HOST = "127.0.0.1";
        private static final int DEFAULT_PORT = 8470;
        private static final int SHORTEST_PASSWORD = 12;

        public Http {
            host = requireNonNullElse(host, DEFAULT_HOST);
            port = BadSetting.within("port", requireNonNullElse(port, DEFAULT_PORT), 1, MAX_PORT);
            if (password != null && password.length() < SHORTEST_PASSWORD) {
                throw new BadSetting("password", "must be " + SHORTEST_PASSWORD + " characters or more");
            }
        }

        /** One that works on this machine, also where it listens on every address. */
        public String url() {
            String name = List.of("0.0.0.0", "::").contains(host) ? DEFAULT_HOST : host;
            return "http://" + (name.contains(":") ? "[" + name + "]" : name) + ":" + port;
        }

        @Override
        public String toString() {
            return url();
        }
    }

    public record Metrics(Integer maxTables) {
        private static final int DEFAULT_TABLES = 100;

        public Metrics {
            maxTables = BadSetting.within("maxTables", requireNonNullElse(maxTables, DEFAULT_TABLES), 0, 10_000);
        }
    }

    /** As in DBS Control: one AMP, two, five, a node's, or all. */
    public enum RandomAmpSampling {
        D,
        L,
        M,
        N,
        A
    }

    public record TeradataSystem(
            String name,
            Integer softLimitPercent,
            RandomAmpSampling randomAmpSampling,
            String timeZone,
            @Nullable List<String> batchUsers,
            @Nullable TeradataSettings teradata) {
        public TeradataSystem {
            BadSetting.required("name", name);
            softLimitPercent = BadSetting.within("softLimitPercent", requireNonNullElse(softLimitPercent, 0), 0, 100);
            randomAmpSampling = requireNonNullElse(randomAmpSampling, RandomAmpSampling.D);
            timeZone = requireNonNullElse(timeZone, "UTC");
            try {
                Contract.checkSystem(name);
            } catch (Refusal e) {
                throw new BadSetting("name", "must be 1 to 128 characters, without a slash");
            }
            BadSetting.zone("timeZone", timeZone);
        }

        /** Empty for a system that is not polled. */
        public Optional<Source> source() {
            return Optional.ofNullable(teradata)
                    .map(settings -> new Source(
                            name,
                            zone(),
                            NamePattern.anyOf(requireNonNullElse(batchUsers, List.of())),
                            softLimitPercent,
                            randomAmpSampling == RandomAmpSampling.A,
                            settings));
        }

        public ZoneId zone() {
            return ZoneId.of(timeZone);
        }
    }

    /** A soft limit given here replaces every system's own. The runbook is where it is configured to be, else as given. */
    public Policy policy(@Nullable Integer softLimitPercent, String runbook) {
        return new Policy(
                name -> new DbsControl(
                        requireNonNullElse(softLimitPercent, system(name).softLimitPercent()),
                        system(name).randomAmpSampling() == RandomAmpSampling.A),
                thresholds,
                requireNonNullElse(runbookUrl, runbook));
    }

    /** A system that is not configured has the defaults, whose soft limit of 0 hides no breach. */
    public TeradataSystem system(String name) {
        return systems.stream()
                .filter(system -> Names.fold(system.name()).equals(Names.fold(name)))
                .findFirst()
                .orElseGet(() -> new TeradataSystem(name, 0, RandomAmpSampling.D, "UTC", null, null));
    }

    /** The same service in another folder, on its embedded broker, with no systems and only the log to tell. */
    public Config forDemo(Path folder) {
        return new Config(
                folder.toString(),
                http,
                KafkaSettings.embeddedOn(kafka.embeddedPort()),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                digest,
                null,
                List.of(),
                metrics,
                consoleUrl,
                null);
    }

    public ConsoleLinks links() {
        return new ConsoleLinks(requireNonNullElse(consoleUrl, http.url()));
    }

    public SinkSettings sink() {
        return new SinkSettings(receivers, routes, maintenance, digest, heartbeat, this::mayPage, links());
    }

    public List<Source> sources() {
        return systems.stream().flatMap(system -> system.source().stream()).toList();
    }

    /** The system that a file belongs to when nobody says. */
    public TeradataSystem defaultSystem() {
        return systems.size() == 1 ? systems.get(0) : system("default");
    }

    /** Where nobody has said who the batch users are, everyone may be one. */
    private boolean mayPage(Alert alert) {
        List<String> batchUsers = system(alert.getSystem()).batchUsers();
        return (alert.getKind() != SpaceKind.SPOOL && alert.getKind() != SpaceKind.TEMP)
                || batchUsers == null
                || NamePattern.anyOf(batchUsers).matches(requireNonNullElse(alert.getDatabase(), ""));
    }

    private static void checkRoutes(List<RouteSettings> routes, List<ReceiverSettings> receivers) {
        List<String> names = receivers.stream().map(ReceiverSettings::name).toList();
        for (int i = 0; i < routes.size(); i++) {
            if (!names.stream()
                    .map(Names::fold)
                    .toList()
                    .containsAll(
                            routes.get(i).receivers().stream().map(Names::fold).toList())) {
                throw new BadSetting("routes/" + i + "/receivers", "must be among: " + String.join(", ", names));
            }
        }
    }

    private static void checkBatchUsers(List<TeradataSystem> systems, List<ReceiverSettings> receivers) {
        if (receivers.stream().noneMatch(ReceiverSettings::isPager)) {
            return;
        }
        String why = "whose spool and temp may page: names or patterns, \"*\" for everyone, or [] for no one";
        if (systems.isEmpty()) {
            throw new BadSetting(
                    "receivers", "has a pager, so systems must list each system with its batchUsers, " + why);
        }
        for (int i = 0; i < systems.size(); i++) {
            if (systems.get(i).batchUsers() == null) {
                throw new BadSetting("systems/" + i + "/batchUsers", "is missing. With a pager, it must say " + why);
            }
        }
    }

    private static <T> void checkUnique(String key, List<T> entries, Function<T, String> name) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < entries.size(); i++) {
            if (!seen.add(Names.fold(name.apply(entries.get(i))))) {
                throw new BadSetting(key + "/" + i + "/name", "is the name of an earlier entry too");
            }
        }
    }
}
