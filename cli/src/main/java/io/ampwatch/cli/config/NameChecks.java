package io.ampwatch.cli.config;

import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.sink.receivers.ReceiverSettings;
import io.ampwatch.sink.routing.RouteSettings;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Checks that names are unique, and that routes name only receivers that exist. Case does not matter. */
final class NameChecks {
    private NameChecks() {}

    static void check(List<TeradataSystem> systems, List<ReceiverSettings> receivers, List<RouteSettings> routes) {
        List<String> names = receivers.stream().map(ReceiverSettings::name).toList();
        checkUnique("systems", systems.stream().map(TeradataSystem::name).toList());
        checkUnique("receivers", names);
        for (int i = 0; i < routes.size(); i++) {
            if (!folded(names).containsAll(folded(routes.get(i).receivers()))) {
                throw new BadSetting("routes/" + i + "/receivers", "must be among: " + String.join(", ", names));
            }
        }
    }

    private static void checkUnique(String key, List<String> names) {
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < names.size(); i++) {
            if (!seen.add(Names.fold(names.get(i)))) {
                throw new BadSetting(key + "/" + i + "/name", "is the name of an earlier entry too");
            }
        }
    }

    private static List<String> folded(List<String> names) {
        return names.stream().map(Names::fold).toList();
    }
}
