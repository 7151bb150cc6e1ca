package io.ampwatch.rules.remedies;

import io.ampwatch.rules.limits.SpaceLimits;
import io.ampwatch.schemas.avro.SpaceKind;
import io.ampwatch.schemas.avro.SpaceStatus;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.text.Sql;
import io.ampwatch.schemas.text.Units;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** One attempt to clear some alerts together, with one margin. */
final class Planner {
    private final Hierarchy hierarchy;
    private final Margin margin;
    private final Script script;
    private final PermTransfers transfers;
    private final PermSearch search;
    private final SpoolAndTempRaises raises;
    private final List<LimitAlert> unmended = new ArrayList<>();

    /** Where room is scarce, the earlier alerts get it. */
    Planner(List<LimitAlert> alerts, Hierarchy hierarchy, Margin margin, boolean mayUseReserve) {
        this.hierarchy = hierarchy;
        this.margin = margin;
        script = new Script(hierarchy.hasSkewLimits());
        transfers = new PermTransfers(hierarchy);
        search = new PermSearch(hierarchy, transfers, script, mayUseReserve);
        raises = new SpoolAndTempRaises(hierarchy, script);
        for (LimitAlert alert : alerts) {
            if (!mend(alert)) {
                unmended.add(alert);
            }
        }
        transfers.write(script);
        raises.write();
    }

    /** Such as {@code "Sales" perm}. */
    static String title(SpaceStatus space) {
        return Sql.name(space.getDatabase()) + " " + Names.label(space.getKind());
    }

    List<LimitAlert> unmended() {
        return unmended;
    }

    String sql() {
        return script.sql();
    }

    private boolean mend(LimitAlert alert) {
        SpaceStatus space = alert.space();
        SpaceLimits now = SpaceLimits.of(space);
        boolean perm = space.getKind() == SpaceKind.PERM;
        RequiredLimits required = new RequiredLimits(alert, hierarchy, perm ? margin : Margin.AMPLE);
        SpaceLimits then = required.limits();
        script.explain(title(space) + " had a limit of " + Units.bytes(now.limitBytes()) + " at "
                + Units.time(space.getSampledAt()) + ". What follows assumes that it still has.");
        if (hierarchy.isMissing(space)) {
            script.explain("The latest complete round lacked it, so it may have been dropped.");
            return false;
        }
        if (then.equals(now)) {
            script.explain(
                    now.limitBytes() == 0
                            ? "It holds nothing: write elsewhere, or give it space."
                            : "There is room again, so no change is needed.");
            return now.limitBytes() > 0;
        }
        if (perm) {
            return mendPerm(alert, required.skewAlone(), then);
        }
        script.explain(change(now, then));
        return raises.add(alert.state(), then);
    }

    private boolean mendPerm(LimitAlert alert, Optional<SpaceLimits> skewAlone, SpaceLimits then) {
        SpaceLimits now = SpaceLimits.of(alert.space());
        long more = then.limitBytes() - now.limitBytes();
        if (skewAlone.isPresent()) {
            script.explain(change(now, skewAlone.get())
                    + (more > 0 ? " That is enough for now, but the total is set to outgrow the limit." : ""));
            transfers.setSkew(alert.state(), skewAlone.get(), script);
        }
        if (more == 0) {
            explainConditions(alert);
            return true;
        }
        script.explain(change(now, then));
        if (search.find(alert, more)) {
            transfers.mend(alert.space(), then);
            explainConditions(alert);
            return true;
        }
        if (alert.isOfDbc()) {
            script.explain(
                    "Take " + Units.bytes(more)
                            + " back from a database that it owns by lowering its PERM, in a session that is already logged on.");
        } else {
            script.suggest("Once its owner has the room", alert.state(), then);
        }
        return false;
    }

    private void explainConditions(LimitAlert alert) {
        if (alert.isOfDbc()) {
            script.explain("Use a session that is already logged on, since a full DBC may refuse new ones.");
        }
        if (PermTransfers.isOverdrawn(alert.space(), SpaceLimits.of(alert.space()))) {
            script.explain(Sql.name(alert.space().getDatabase())
                    + " holds more than its old limit allows, so the undo may be refused until it has shrunk.");
        }
    }

    private String change(SpaceLimits now, SpaceLimits then) {
        long more = then.limitBytes() - now.limitBytes();
        if (more == 0) {
            return "Let the hottest AMP borrow unused room.";
        }
        return "Raise the limit by " + Units.bytes(more)
                + (then.skewPercent() > now.skewPercent() ? ", and let the hottest AMP borrow unused room." : ".");
    }
}
