package io.ampwatch.console.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.console.caches.Caches;
import io.ampwatch.console.caches.Changes;
import io.ampwatch.console.caches.Freshness;
import io.ampwatch.schemas.alerts.Acknowledgements;
import io.ampwatch.schemas.alerts.Silences;
import io.ampwatch.schemas.avro.AcknowledgedAlert;
import io.ampwatch.schemas.avro.AcknowledgementEnd;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.Silence;
import io.ampwatch.schemas.episodes.EpisodeUpdates;
import io.ampwatch.schemas.refusals.BadSetting;
import io.javalin.config.RoutesConfig;
import io.javalin.http.ConflictResponse;
import io.javalin.http.Context;
import io.javalin.http.HttpStatus;
import io.javalin.http.ServiceUnavailableResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;

/**
 * The paths of the JSON API that make and end silences and acknowledgements. A request that is repeated, as by a double
 * tap, changes nothing more and gets the same answer. So each looks at what is pending too, under one lock.
 */
public final class ChangesApi {
    /** A request for the very same silence is a repeat for this long. A later one asks for more time. */
    private static final Duration REPEAT_WINDOW = Duration.ofMinutes(1);

    private record NewEnd(@Nullable String endsAt) {}

    /** {@code at} and {@code reasons} are the alert's, as the user has seen it. */
    private record AcknowledgementRequest(
            @Nullable String alert,
            @Nullable String note,
            @Nullable String at,
            @Nullable List<String> reasons) {}

    record SilenceList(List<Silence> silences) {}

    record ChangeList(List<ChangeView> changes) {}

    private final Caches caches;
    private final Supplier<Freshness> freshness;
    private final Function<Context, String> author;
    private final Duration longestWait;

    /** {@code author} names a request's user. A change that Kafka has not taken after {@code longestWait} gets 202. */
    public ChangesApi(
            Caches caches, Supplier<Freshness> freshness, Function<Context, String> author, Duration longestWait) {
        this.caches = caches;
        this.freshness = freshness;
        this.author = author;
        this.longestWait = longestWait;
    }

    public void route(RoutesConfig routes) {
        routes.get(
                "/api/silences",
                request -> Replies.answer(request, freshness.get(), () -> new SilenceList(caches.silencesAt(now()))));
        routes.post("/api/silences", request -> reply(request, silence(request)));
        routes.patch("/api/silences/{id}", request -> reply(request, moveEnd(request)));
        routes.delete("/api/silences/{id}", request -> reply(request, endSilence(request)));
        routes.post("/api/acknowledgements", request -> reply(request, acknowledge(request)));
        routes.delete("/api/acknowledgements/{alert}", request -> reply(request, takeBack(request)));
        routes.get("/api/changes", this::changes);
    }

    private synchronized Silence silence(Context request) {
        Silence asked = Bodies.read(
                request,
                SilenceRequest.class,
                SilenceRequest.FIELDS,
                body -> body.silence(author.apply(request), now()));
        Stream<Silence> justStored = caches.silencesAt(now()).stream()
                .filter(stored -> stored.getStartsAt().isAfter(now().minus(REPEAT_WINDOW)))
                .map(stored -> latestSilence(stored.getId()));
        return Stream.concat(caches.changes.pending(Silence.class).stream(), justStored)
                .filter(earlier -> isRepeat(asked, earlier))
                .findFirst()
                .orElseGet(() -> add(asked));
    }

    private synchronized Silence moveEnd(Context request) {
        Silence silence = latestSilence(request.pathParam("id"));
        Silence moved = Bodies.read(
                request, NewEnd.class, "endsAt", body -> Silences.until(silence, Bodies.time("endsAt", body.endsAt())));
        if (!moved.getEndsAt().isAfter(now())) {
            throw new BadRequest("that silence would be over by now");
        }
        return moved.equals(silence) ? silence : add(moved);
    }

    private synchronized Silence endSilence(Context request) {
        Silence silence = latestSilence(request.pathParam("id"));
        return silence.getEndsAt().isAfter(now()) ? add(Silences.ended(silence, now())) : silence;
    }

    /** Whoever is first keeps the alert, and a second person learns of that from the answer. */
    private synchronized AcknowledgedAlert acknowledge(Context request) {
        AcknowledgedAlert asked = Bodies.read(
                request,
                AcknowledgementRequest.class,
                "alert, and may have note, at and reasons",
                body -> Acknowledgements.of(
                        alertOf(body), now(), author.apply(request), requireNonNullElse(body.note(), "")));
        return latestAcknowledgement(asked.getAlert().getId())
                .filter(earlier -> Acknowledgements.holds(earlier, asked.getAlert()))
                .orElseGet(() -> add(asked));
    }

    private synchronized AcknowledgedAlert takeBack(Context request) {
        AcknowledgedAlert given = latestAcknowledgement(request.pathParam("alert"))
                .orElseThrow(() -> Replies.unknown(freshness.get(), "that alert has not been acknowledged"));
        return Acknowledgements.hasEnded(given)
                ? given
                : add(Acknowledgements.ended(given, now(), AcknowledgementEnd.TAKEN_BACK));
    }

    /** It needs nothing from Kafka, so it answers while the console is loading too. */
    private void changes(Context request) {
        List<ChangeView> changes =
                caches.changes.recent(now()).stream().map(ChangeView::of).toList();
        Replies.send(request, new ChangeList(changes), freshness.get() == Freshness.CURRENT);
    }

    /** Nobody can be on what they have not seen, so an alert that got worse while the user typed is refused. */
    private Alert alertOf(AcknowledgementRequest body) {
        Alert alert = caches.alerts
                .get(BadSetting.required("alert", body.alert()))
                .filter(EpisodeUpdates::hasEpisode)
                .orElseThrow(() -> Replies.unknown(freshness.get(), "no such warning or critical fires"));
        Alert seen = Alert.newBuilder(alert)
                .setAt(body.at() == null ? alert.getAt() : Bodies.time("at", body.at()))
                .build();
        seen.setReasons(requireNonNullElse(body.reasons(), alert.getReasons()));
        if (Acknowledgements.isWorse(alert, seen)) {
            throw new ConflictResponse("the alert has changed meanwhile: read it again");
        }
        return alert;
    }

    private Silence latestSilence(String id) {
        return caches.changes.pending(Silence.class).stream()
                .filter(pending -> pending.getId().equals(id))
                .findFirst()
                .or(() -> caches.silences.get(Silences.KEY_PREFIX + id))
                .orElseThrow(() -> Replies.unknown(freshness.get(), "no such silence is in force"));
    }

    private Optional<AcknowledgedAlert> latestAcknowledgement(String alertId) {
        return caches.changes.pending(AcknowledgedAlert.class).stream()
                .filter(pending -> pending.getAlert().getId().equals(alertId))
                .findFirst()
                .or(() -> caches.acknowledgements.get(Acknowledgements.KEY_PREFIX + alertId));
    }

    private <T extends SpecificRecord> T add(T value) {
        caches.changes.add(key(value), value, now());
        return value;
    }

    private void reply(Context request, SpecificRecord value) throws InterruptedException {
        ChangeView change = caches.changes
                .await(key(value), longestWait)
                .filter(latest -> !isOutdated(latest, value))
                .map(ChangeView::of)
                .orElseGet(() -> ChangeView.stored(key(value), value));
        if (change.state() == Changes.State.FAILED) {
            throw new ServiceUnavailableResponse(requireNonNull(change.problem()));
        }
        request.status(change.state() == Changes.State.PENDING ? HttpStatus.ACCEPTED : HttpStatus.OK);
        Replies.send(request, change, freshness.get() == Freshness.CURRENT);
    }

    /** A repeat that changes nothing may meet what became of an earlier change, since overtaken by another hand. */
    private static boolean isOutdated(Changes.Change change, SpecificRecord value) {
        return !change.isPending() && !change.value().equals(value);
    }

    private static String key(SpecificRecord value) {
        return value instanceof Silence silence
                ? Silences.key(silence)
                : Acknowledgements.key((AcknowledgedAlert) value);
    }

    private static boolean isRepeat(Silence asked, Silence earlier) {
        return asked.getMatchers().equals(earlier.getMatchers())
                && asked.getAuthor().equals(earlier.getAuthor())
                && asked.getComment().equals(earlier.getComment())
                && length(asked).equals(length(earlier));
    }

    private static Duration length(Silence silence) {
        return Duration.between(silence.getStartsAt(), silence.getEndsAt());
    }

    /** Kafka keeps milliseconds, and a record must equal itself when it comes back. */
    private static Instant now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS);
    }
}
