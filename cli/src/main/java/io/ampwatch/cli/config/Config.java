package io.ampwatch.cli.config;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.TeradataSettings;
import io.ampwatch.rules.history.HistoryRetention;
import io.ampwatch.rules.policy.ThresholdSettings;
import io.ampwatch.schemas.contract.Contract;
import io.ampwatch.schemas.names.NamePattern;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.schemas.refusals.Refusal;
import io.ampwatch.sink.digest.DigestSettings;
import io.ampwatch.sink.heartbeat.HeartbeatSettings;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.RouteSettings;
import io.ampwatch.sink.routing.WindowSettings;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The shape of the configuration file. A key that is left out arrives as null, and a constructor puts in its default. */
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
        HistoryRetention history,
        @Nullable String consoleUrl,
        @Nullable String runbookUrl) {
    static final int MAX_PORT = 65_535;

    public Config {
        dataDir = requireNonNullElse(dataDir, "data");
        http = requireNonNullElse(http, new Http(Http.DEFAULT_HOST, Http.DEFAULT_PORT, null));
        kafka = requireNonNullElse(kafka, KafkaSettings.embeddedOn(null));
        systems = requireNonNullElse(systems, List.of());
        receivers = receivers == null || receivers.isEmpty() ? List.of(ReceiverSettings.log()) : receivers;
        thresholds = requireNonNullElse(thresholds, List.of());
        metrics = requireNonNullElse(metrics, new Metrics(Metrics.DEFAULT_TABLES));
        history = requireNonNullElse(history, HistoryRetention.DEFAULTS);
        routes = requireNonNullElse(routes, List.of());
        maintenance = requireNonNullElse(maintenance, List.of());
        digest = requireNonNullElse(digest, DigestSettings.DEFAULT);
        Optional.ofNullable(consoleUrl).ifPresent(url -> io.ampwatch.transport.http.Http.checkUrl("consoleUrl", url));
        NameChecks.check(systems, receivers, routes);
        PagingPolicy.checkBatchUsers(systems, receivers);
    }

    public record Http(String host, Integer port, @Nullable String password) {
        private static final String DEFAULT_HOST = "127.0.0.1";
        private static final int DEFAULT_PORT = 8470;
        private static final int SHORTEST_PASSWORD = 12;
        private static final int LONGEST_PASSWORD = 1000;

        public Http {
            host = requireNonNullElse(host, DEFAULT_HOST);
            port = BadSetting.within("port", requireNonNullElse(port, DEFAULT_PORT), 1, MAX_PORT);
            if (password != null && password.length() < SHORTEST_PASSWORD) {
                throw new BadSetting("password", "must be " + SHORTEST_PASSWORD + " characters or more");
            }
            // A longer one does not fit a request's headers, and Kafka's logon ends a password at a NUL.
            if (password != null && (password.length() > LONGEST_PASSWORD || password.contains("\0"))) {
                throw new BadSetting("password", "must be at most " + LONGEST_PASSWORD + " characters, without a NUL");
            }
        }

        /** A URL that works on this machine, also when the server listens on every address. */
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

    /** The DBS Control setting of that name: Teradata samples one AMP, two, five, a node's, or all. */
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

        /** One that is not configured has the defaults, whose soft limit of 0 hides no breach. */
        public static TeradataSystem unlisted(String name) {
            return new TeradataSystem(name, 0, RandomAmpSampling.D, "UTC", null, null);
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

    public TeradataSystem system(String name) {
        return systems.stream()
                .filter(system -> Names.fold(system.name()).equals(Names.fold(name)))
                .findFirst()
                .orElseGet(() -> TeradataSystem.unlisted(name));
    }

    /** The same service in another folder, on its embedded broker, with no systems and only the log to tell. */
    public Config forDemo(Path folder, DigestSettings soon) {
        return new Config(
                folder.toString(),
                http,
                KafkaSettings.embeddedOn(kafka.embeddedPort()),
                List.of(),
                List.of(),
                List.of(),
                List.of(),
                soon,
                null,
                List.of(),
                metrics,
                HistoryRetention.DEFAULTS,
                consoleUrl,
                null);
    }

    public List<Source> sources() {
        return systems.stream().flatMap(system -> system.source().stream()).toList();
    }

    /** The system that a file belongs to when nobody says. */
    public TeradataSystem defaultSystem() {
        return systems.size() == 1 ? systems.get(0) : system("default");
    }
}
