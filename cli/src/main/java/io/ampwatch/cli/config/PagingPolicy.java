package io.ampwatch.cli.config;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.cli.config.Config.TeradataSystem;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.names.NamePattern;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.sink.receivers.ReceiverSettings;
import java.util.List;

/** Spool and temp limits exist to stop runaway ad-hoc queries, so their alerts page only for a system's batch users. */
record PagingPolicy(Config config) {
    /** On a system that does not list its batch users, everyone counts as one. */
    boolean mayPage(Alert alert) {
        List<String> batchUsers = config.system(alert.getSystem()).batchUsers();
        return (alert.getKind() != SpaceKind.SPOOL && alert.getKind() != SpaceKind.TEMP)
                || batchUsers == null
                || NamePattern.anyOf(batchUsers).matches(requireNonNullElse(alert.getDatabase(), ""));
    }

    /** Once there is a pager, every system must list its batch users. */
    static void checkBatchUsers(List<TeradataSystem> systems, List<ReceiverSettings> receivers) {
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
}
