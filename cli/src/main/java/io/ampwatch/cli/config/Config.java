package io.ampwatch.cli.config;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.TeradataSettings;
import io.ampwatch.rules.DbsControl;
import io.ampwatch.rules.Policy;
import io.ampwatch.rules.ThresholdSettings;
import io.ampwatch.schemas.BadSetting;
import io.ampwatch.schemas.Contract;
import io.ampwatch.schemas.NamePattern;
import io.ampwatch.schemas.Names;
import io.ampwatch.schemas.Refusal;
import io.ampwatch.sink.ReceiverSettings;
import java.time.DateTimeException;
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
        List<ThresholdSettings> thresholds,
        Metrics metrics,
        @Nullable String runbookUrl) {
    static final int MAX_PORT = 65_535;

    public Config {
        dataDir = requireNonNullElse(dataDir, "data");
        http = requireNonNullElse(http, new Http(Http.DEFAULT_HOST, Http.DEFAULT_PORT));
        kafka = requireNonNullElse(kafka, KafkaSettings.embeddedOn(null));
        systems = requireNonNullElse(systems, List.of());
        receivers = receivers == null || receivers.isEmpty() ? List.of(ReceiverSettings.DEFAULT) : receivers;
        thresholds = requireNonNullElse(thresholds, List.of());
        metrics = requireNonNullElse(metrics, new Metrics(Metrics.DEFAULT_TABLES));
        checkUnique("systems", systems, TeradataSystem::name);
        checkUnique("receivers", receivers, ReceiverSettings::name);
    }

    public record Http(String host, Integer port) {
        private static final String DEFAULT_HOST = "127.0.0.1";
        private static final int DEFAULT_PORT = 8470;

        public Http {
            host = requireNonNullElse(host, DEFAULT_HOST);
            port = BadSetting.within("port", requireNonNullElse(port, DEFAULT_PORT), 1, MAX_PORT);
        }

        public String url() {
            return "http://" + (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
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
                ZoneId.of(timeZone);
            } catch (Refusal e) {
                throw new BadSetting("name", "must be 1 to 128 characters, without a slash");
            } catch (DateTimeException e) {
                throw new BadSetting("timeZone", "must be a time zone such as Europe/Paris or +02:00");
            }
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

    public List<Source> sources() {
        return systems.stream().flatMap(system -> system.source().stream()).toList();
    }

    /** The system that a file belongs to when nobody says. */
    public TeradataSystem defaultSystem() {
        return systems.size() == 1 ? systems.get(0) : system("default");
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
