package io.ampwatch.transport.registry;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.ampwatch.schemas.refusals.BadRecord;
import io.ampwatch.transport.http.Http;
import io.ampwatch.transport.http.Tls;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The few calls of Confluent's Schema Registry that AmpWatch needs. An answer is kept for good. Thread-safe. */
public final class Registry {
    private static final String MEDIA_TYPE = "application/vnd.schemaregistry.v1+json";
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final int NO_SUCH_SCHEMA = 40403;
    private static final int DEEPEST_REFERENCE = 20;

    /** Well within a stream's transaction. */
    private static final Duration TIMEOUT = Duration.ofSeconds(4);

    private final URI url;
    private final RegistrySettings settings;
    private final HttpClient client;
    private final Map<String, Integer> ids = new ConcurrentHashMap<>();
    private final Map<String, Schema> schemas = new ConcurrentHashMap<>();

    public Registry(String url, RegistrySettings settings) {
        this.url = URI.create(url.replaceAll("/+$", ""));
        this.settings = settings;
        client = Http.client(Tls.context(settings.caFile(), settings.keyStore(), settings.keyStorePassword()));
    }

    /** The id of AmpWatch's one schema under a subject. Throws a {@link RegistryOutage} if it has none. */
    public int id(String subject, Schema schema) {
        Integer known = ids.get(subject);
        if (known != null) {
            return known;
        }
        int id = call(subjectPath(subject) + (settings.register() ? "/versions" : ""), schema, false)
                .path("id")
                .asInt();
        schemas.put(idPath(id), schema);
        ids.put(subject, id);
        return id;
    }

    /** Whether the subject has the schema, or would take it. It changes nothing there. */
    public boolean accepts(String subject, Schema schema) {
        if (!settings.register()) {
            return !call(subjectPath(subject), schema, true).isMissingNode();
        }
        return call("/compatibility" + subjectPath(subject) + "/versions/latest", schema, true)
                .path("is_compatible")
                .asBoolean(true);
    }

    /** Throws a {@link BadRecord} only if the registry says that there is no such Avro schema. */
    public Schema schema(int id) {
        return schema(idPath(id), "id " + id);
    }

    public Schema schema(UUID guid) {
        return schema("/schemas/guids/" + guid, "GUID " + guid);
    }

    private Schema schema(String path, String name) {
        Schema known = schemas.get(path);
        if (known != null) {
            return known;
        }
        JsonNode answer = call(path, null, true);
        if (answer.isMissingNode()) {
            throw new BadRecord("the Schema Registry has no schema with the " + name);
        }
        try {
            Schema schema = parse(answer, new Schema.Parser(), new HashSet<>());
            return requireNonNullElse(schemas.putIfAbsent(path, schema), schema);
        } catch (AvroRuntimeException | IllegalArgumentException e) {
            throw new BadRecord("the schema with the " + name + " is not valid Avro");
        }
    }

    private Schema parse(JsonNode version, Schema.Parser parser, Set<String> parsed) {
        for (JsonNode reference : version.path("references")) {
            String path = subjectPath(reference.path("subject").asText()) + "/versions/"
                    + reference.path("version").asInt();
            if (parsed.size() < DEEPEST_REFERENCE && parsed.add(path)) {
                parse(call(path, null, true), parser, parsed);
            }
        }
        return parser.parse(version.path("schema").asText());
    }

    /** A missing node if the registry itself says that it lacks something that {@code mayLack}. */
    private JsonNode call(String path, @Nullable Schema posted, boolean mayLack) {
        Runnable again = () -> call(path, posted, mayLack);
        HttpResponse<String> response;
        JsonNode answer;
        try {
            response = Http.send(client, request(path, posted), HttpResponse.BodyHandlers.ofString(), TIMEOUT);
        } catch (Http.NoAnswer e) {
            throw new RegistryOutage("cannot be reached (" + e.getMessage() + ")", false, again);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new RegistryOutage("was not waited for", false, again);
        }
        try {
            answer = JSON.readTree(response.body());
        } catch (JsonProcessingException e) {
            answer = JSON.missingNode();
        }
        int status = response.statusCode();
        int code = answer.path("error_code").asInt();
        if (status == 200 && Stream.of("id", "schema", "is_compatible").anyMatch(answer::has)) {
            return answer;
        }
        if (mayLack && code > 40400 && code <= NO_SUCH_SCHEMA) {
            return JSON.missingNode();
        }
        throw new RegistryOutage(
                "answers HTTP " + status + " to " + path + advice(status), !Http.mayPass(status), again);
    }

    private HttpRequest request(String path, @Nullable Schema posted) {
        HttpRequest.Builder request = Http.request(URI.create(url + path)).header("Accept", MEDIA_TYPE);
        settings.authorization().ifPresent(value -> request.setHeader("Authorization", value));
        if (posted != null) {
            String body =
                    JSON.createObjectNode().put("schema", posted.toString()).toString();
            request.header("Content-Type", MEDIA_TYPE).POST(HttpRequest.BodyPublishers.ofString(body));
        }
        return request.build();
    }

    private static String advice(int status) {
        return switch (status) {
            case 200 -> ", but not as a registry would: check kafka.schemaRegistryUrl";
            case 401 -> ": check the user, password or token under kafka.schemaRegistry";
            case 403 -> ": grant that, or set kafka.schemaRegistry.register to false";
            case 404 -> ": check the URL, and register the files of 'ampwatch topics --schemas DIR'";
            case 409 -> ": the subject holds an incompatible schema; choose another kafka.topicPrefix";
            default -> "";
        };
    }

    private static String idPath(int id) {
        return "/schemas/ids/" + id;
    }

    private static String subjectPath(String subject) {
        return "/subjects/" + URLEncoder.encode(subject, UTF_8).replace("+", "%20");
    }
}
