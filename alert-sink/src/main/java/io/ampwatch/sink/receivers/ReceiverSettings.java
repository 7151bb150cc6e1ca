package io.ampwatch.sink.receivers;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.transport.http.Http;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One entry of {@code receivers}. The ledger knows a receiver by its name, so a renamed one starts afresh. */
public record ReceiverSettings(
        String name,
        Type type,
        @Nullable Boolean pager,
        @Nullable Integer remindMinutes,
        @Nullable String url,
        @Nullable String caFile,
        @Nullable String secret,
        @Nullable String routingKey,
        @Nullable Integer refreshSeconds,
        @Nullable String host,
        @Nullable Integer port,
        @Nullable Security security,
        @Nullable String user,
        @Nullable String password,
        @Nullable String from,
        @Nullable List<String> to) {
    public static final ReceiverSettings DEFAULT = new ReceiverSettings(
            "log", Type.LOG, null, null, null, null, null, null, null, null, null, null, null, null, null, null);

    /** With the keys that it needs, and those that it may have. */
    public enum Type {
        LOG("", "remindMinutes"),
        WEBHOOK("url", "remindMinutes pager caFile secret"),
        PAGERDUTY("routingKey", "remindMinutes url caFile"),
        SLACK("url", "remindMinutes pager caFile"),
        TEAMS("url", "remindMinutes pager caFile"),
        ALERTMANAGER("url", "refreshSeconds caFile"),
        EMAIL("host from to", "remindMinutes pager port security user password caFile");

        private final String needed;
        private final String optional;

        Type(String needed, String optional) {
            this.needed = needed;
            this.optional = optional;
        }

        private void check(String key, @Nullable Object value) {
            if (List.of(needed.split(" ")).contains(key)) {
                BadSetting.required(key, value);
            } else if (value != null && !List.of(optional.split(" ")).contains(key)) {
                throw new BadSetting(key, "does not belong to a receiver of type " + Names.label(this));
            }
        }
    }

    public enum Security {
        STARTTLS(587),
        TLS(465),
        NONE(25);

        final int port;

        Security(int port) {
            this.port = port;
        }
    }

    public ReceiverSettings {
        BadSetting.required("type", type);
        if (!BadSetting.required("name", name).matches("[^\\p{Cc}]{1,64}")) {
            throw new BadSetting("name", "must be 1 to 64 characters on one line");
        }
        type.check("pager", pager);
        type.check("remindMinutes", remindMinutes);
        type.check("url", url);
        type.check("caFile", caFile);
        type.check("secret", secret);
        type.check("routingKey", routingKey);
        type.check("refreshSeconds", refreshSeconds);
        type.check("host", host);
        type.check("port", port);
        type.check("security", security);
        type.check("user", user);
        type.check("password", password);
        type.check("from", from);
        type.check("to", to == null || to.isEmpty() ? null : to);
        BadSetting.within("remindMinutes", requireNonNullElse(remindMinutes, 0), 0, 10_080);
        BadSetting.within("refreshSeconds", requireNonNullElse(refreshSeconds, 1), 1, 3600);
        BadSetting.within("port", requireNonNullElse(port, 1), 1, 65_535);
        Optional.ofNullable(url).ifPresent(given -> Http.checkUrl("url", given));
        Optional.ofNullable(secret).ifPresent(WebhookReceiver::key);
        Optional.ofNullable(from).ifPresent(address -> EmailReceiver.address("from", address));
        requireNonNullElse(to, List.<String>of()).forEach(address -> EmailReceiver.address("to", address));
        if (user != null || password != null) {
            BadSetting.required("user", user);
            BadSetting.required("password", password);
            if (security == Security.NONE) {
                throw new BadSetting("security", "must be starttls or tls, or the password would travel in the clear");
            }
        }
    }

    public Style style() {
        return Style.of(type);
    }

    /** Whether it wakes someone. */
    public boolean isPager() {
        return type == Type.PAGERDUTY || Boolean.TRUE.equals(pager);
    }

    /** How long until an alert that keeps firing is sent again; zero for never. */
    public Duration repeat() {
        return type == Type.ALERTMANAGER
                ? Duration.ofSeconds(requireNonNullElse(refreshSeconds, 60))
                : Duration.ofMinutes(requireNonNullElse(remindMinutes, 60));
    }

    /** Throws a {@link Refusal} if {@code caFile} cannot be read. */
    public Receiver open(ConsoleLinks links) {
        String target = requireNonNullElse(url, PagerDutyReceiver.URL);
        return switch (type) {
            case LOG -> new LogReceiver();
            case EMAIL -> new EmailReceiver(this, links);
            case WEBHOOK ->
                new WebhookReceiver(
                        new Endpoint(target, caFile, 410, 415),
                        links,
                        Optional.ofNullable(secret).map(WebhookReceiver::key));
            case PAGERDUTY -> new PagerDutyReceiver(new Endpoint(target, caFile), links, requireNonNull(routingKey));
            case SLACK -> new SlackReceiver(new Endpoint(target, caFile, 403, 404, 410), links);
            case TEAMS -> new TeamsReceiver(new Endpoint(target, caFile, 401, 403, 404, 410), links);
            case ALERTMANAGER ->
                new AlertmanagerReceiver(
                        new Endpoint(
                                target.replaceFirst(
                                        "(" + AlertmanagerReceiver.PATH + ")?/*$", AlertmanagerReceiver.PATH),
                                caFile),
                        links,
                        repeat());
        };
    }

    /** Without the secrets, of which the URL is one. */
    @Override
    public String toString() {
        return name;
    }
}
