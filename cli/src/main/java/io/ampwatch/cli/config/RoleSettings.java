package io.ampwatch.cli.config;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.rules.policy.DbsControl;
import io.ampwatch.rules.policy.ListedSystem;
import io.ampwatch.rules.policy.Policy;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.sink.SinkSettings;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Derives from the configuration what the rules, the sink and the console take. */
public final class RoleSettings {
    private RoleSettings() {}

    /** A soft limit given here replaces every system's own. {@code runbook} applies unless the file names another. */
    public static Policy policy(Config config, @Nullable Integer softLimitPercent, String runbook) {
        Function<Config.TeradataSystem, DbsControl> settings = system -> new DbsControl(
                requireNonNullElse(softLimitPercent, system.softLimitPercent()),
                system.randomAmpSampling() == Config.RandomAmpSampling.A);
        // Every sample asks for these.
        Map<String, DbsControl> listed =
                config.systems().stream().collect(Collectors.toMap(system -> Names.fold(system.name()), settings));
        DbsControl other = settings.apply(Config.TeradataSystem.unlisted("other"));
        return new Policy(
                name -> listed.getOrDefault(Names.fold(name), other),
                config.thresholds(),
                requireNonNullElse(config.runbookUrl(), runbook),
                config.systems().stream()
                        .map(system -> new ListedSystem(
                                system.name(),
                                system.source()
                                        .map(source -> source.settings().firstRoundSeconds())
                                        .orElse(0)))
                        .toList());
    }

    public static SinkSettings sink(Config config) {
        return new SinkSettings(
                config.receivers(),
                config.routes(),
                config.maintenance(),
                config.digest(),
                config.heartbeat(),
                new PagingPolicy(config)::mayPage,
                links(config));
    }

    public static ConsoleLinks links(Config config) {
        String console = requireNonNullElse(config.consoleUrl(), config.http().url());
        String runbook = config.runbookUrl();
        return runbook == null ? new ConsoleLinks(console) : new ConsoleLinks(console, runbook);
    }
}
