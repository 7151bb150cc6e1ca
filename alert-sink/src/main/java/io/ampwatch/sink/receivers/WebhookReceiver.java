package io.ampwatch.sink.receivers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.encoding.Json;
import io.ampwatch.schemas.episodes.EpisodeReport;
import io.ampwatch.schemas.names.Names;
import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.sink.policy.DeliveryPolicy;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** Posts {@code {"alerts": [...]}}, with the headers and the signature of Standard Webhooks. */
record WebhookReceiver(Endpoint endpoint, ConsoleLinks links, Optional<SecretKeySpec> key) implements Receiver {
    private static final String PREFIX = "whsec_";
    private static final String ALGORITHM = "HmacSHA256";

    record Settings(
            String name,
            @Nullable Boolean pager,
            @Nullable Integer remindMinutes,
            Secret url,
            @Nullable String caFile,
            @Nullable Secret secret)
            implements ReceiverSettings {
        Settings {
            Secret.checkUrl(url);
            Optional.ofNullable(secret).ifPresent(WebhookReceiver::key);
        }

        @Override
        public String destination() {
            return Destination.of(type(), Destination.place(url));
        }

        @Override
        public ReceiverTraits traits() {
            return new ReceiverTraits(500, Duration.ZERO, false, DeliveryPolicy.MESSAGES);
        }

        @Override
        public Receiver open(ConsoleLinks links) {
            Optional<SecretKeySpec> key = Optional.ofNullable(secret).map(WebhookReceiver::key);
            return new WebhookReceiver(new Endpoint(url, caFile, 410, 415), links, key);
        }
    }

    @Override
    public void send(Message message) throws NotAccepted, InterruptedException {
        ObjectNode json = Endpoint.JSON
                .objectNode()
                .put("title", message.title())
                .put("occasion", Names.label(message.occasion()))
                .put("count", message.count());
        put(json, "alerts", message.alerts());
        if (message.occasion() == Occasion.DIGEST) {
            putNight(json, message.night());
        }
        String body = json.toString();
        String time = String.valueOf(message.at().getEpochSecond());
        Map<String, String> headers = new HashMap<>(Map.of("webhook-id", message.id(), "webhook-timestamp", time));
        key.ifPresent(
                secret -> headers.put("webhook-signature", signature(secret, message.id() + "." + time + "." + body)));
        endpoint.post(body, headers);
    }

    private void putNight(ObjectNode json, Night night) {
        json.put("pageCount", night.pages().count())
                .put("warningCount", night.warnings().count())
                .put("fullSoonCount", night.fullSoon().count())
                .set(
                        "pages",
                        Json.of(night.pages().first().stream()
                                .map(EpisodeReport::of)
                                .toList()));
        json.set("acknowledged", Json.of(night.acknowledged()));
        json.set("gaps", Json.of(night.gaps()));
        put(
                json,
                "warnings",
                night.warnings().first().stream().map(links::relink).toList());
        put(
                json,
                "fullSoon",
                night.fullSoon().first().stream().map(links::relink).toList());
    }

    private void put(ObjectNode json, String field, List<Alert> alerts) {
        ArrayNode array = json.putArray(field);
        alerts.forEach(alert -> array.add(((ObjectNode) Json.of(alert)).put("console", links.of(alert))));
    }

    private static SecretKeySpec key(Secret secret) {
        try {
            if (secret.value().startsWith(PREFIX)) {
                return new SecretKeySpec(
                        Base64.getDecoder().decode(secret.value().substring(PREFIX.length())), ALGORITHM);
            }
            throw new IllegalArgumentException();
        } catch (IllegalArgumentException e) {
            throw new BadSetting("secret", "must be whsec_ followed by base64");
        }
    }

    private static String signature(SecretKeySpec key, String signed) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(key);
            return "v1," + Base64.getEncoder().encodeToString(mac.doFinal(signed.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
