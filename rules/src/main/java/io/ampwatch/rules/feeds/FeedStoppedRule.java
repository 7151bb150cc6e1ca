package io.ampwatch.rules.feeds;

import io.ampwatch.rules.alerts.Finding;
import io.ampwatch.rules.alerts.Rule;
import io.ampwatch.rules.alerts.Subject;
import io.ampwatch.rules.alerts.Wording;
import io.ampwatch.schemas.avro.OpenAlert;
import io.ampwatch.schemas.avro.Pulse;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.schemas.avro.Standing;
import io.ampwatch.schemas.names.FeedNames;
import io.ampwatch.schemas.names.RuleType;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** {@code telemetry-silent}: a live feed missed three rounds. It goes by arrival, so a collector's clock is no matter. */
public record FeedStoppedRule(Subject subject, List<Feed> feeds, boolean ignore) implements Rule {

    /** However rare its rounds, a collector that has just been started polls at once. */
    private static final Duration LONGEST_GRACE = Duration.ofHours(1);

    /** A feed that has had a live round. */
    public record Feed(String name, Pulse last) {

        Duration grace() {
            return Collections.min(List.of(Duration.ofMillis(1500L * last.getIntervalSeconds()), LONGEST_GRACE));
        }
    }

    /** The third round counts as missed once it is half an interval late. */
    static boolean isSilent(Pulse last, Instant now) {
        return now.isAfter(last.getArrival().plusMillis(3500L * last.getIntervalSeconds()));
    }

    /** After a start, a feed that was cut off by AmpWatch's own absence gets time for one round. */
    public boolean wouldChange(Standing standing, Instant runningSince) {
        OpenAlert open = standing.getAlerts().get(type().label());
        return feeds.stream()
                .filter(feed -> subject.at().isAfter(runningSince.plus(feed.grace())))
                .anyMatch(feed ->
                        isSilent(feed) != (open != null && open.getReasons().contains(reason(feed))));
    }

    @Override
    public RuleType type() {
        return RuleType.TELEMETRY_SILENT;
    }

    @Override
    public List<Finding> findings() {
        return silent().map(feed -> Finding.event(
                        reason(feed), feed.name().equals(FeedNames.SPACE) ? Severity.CRITICAL : Severity.WARNING))
                .toList();
    }

    @Override
    public Wording wording() {
        return new FeedStoppedWording(subject.system(), feeds, silent().toList());
    }

    private Stream<Feed> silent() {
        return feeds.stream().filter(this::isSilent);
    }

    private boolean isSilent(Feed feed) {
        return !ignore && isSilent(feed.last(), subject.at());
    }

    private static String reason(Feed feed) {
        return feed.name() + "-feed";
    }
}
