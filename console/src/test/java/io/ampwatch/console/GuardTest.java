package io.ampwatch.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.console.pages.Pages;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.transport.http.Http;
import io.javalin.Javalin;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The guard in front of the pages, as the web server has them. */
class GuardTest {
    private static final HttpClient HTTP = HttpClient.newHttpClient();

    private final Javalin server = Javalin.create(config -> {
                config.routes.before(new Guard("secret", true, new ConsoleLinks("http://console"))::admit);
                Pages.route(config.routes);
            })
            .start("127.0.0.1", 0);

    @AfterEach
    void stop() {
        server.stop();
    }

    private HttpResponse<String> get(String path, String... headers) throws Exception {
        URI uri = URI.create("http://127.0.0.1:" + server.port() + path);
        return HTTP.send(HttpRequest.newBuilder(uri).headers(headers).build(), HttpResponse.BodyHandlers.ofString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Basic", "Basic !!!", "Basic c2VjcmV0", "Basic =", "Basic a b", "Bearer secret", "Basic Og=="})
    void aMalformedAuthorizationIsAskedForThePassword(String header) throws Exception {
        HttpResponse<String> response = get("/", "Authorization", header);

        assertThat(response.statusCode()).isEqualTo(401);
        assertThat(response.headers().firstValue("WWW-Authenticate")).isPresent();
    }

    @Test
    void aPagesOwnRequestWithAStalePasswordIsRefusedWithoutAPrompt() throws Exception {
        HttpResponse<String> stale = get("/", "Authorization", Http.basic("me:old"), "X-Requested-With", "fetch");

        assertThat(stale.statusCode()).isEqualTo(401);
        assertThat(stale.headers().firstValue("WWW-Authenticate")).isEmpty();
        assertThat(get("/", "X-Requested-With", "fetch").headers().firstValue("WWW-Authenticate"))
                .isPresent();
    }

    @ParameterizedTest
    @CsvSource({"/tables/, ../tables", "/space/?database=A%26B, ../space?database=A%26B", "/tables,", "/,"})
    void aPageWithATrailingSlashLeadsToThePageUnderAnyProxysPath(String path, String location) throws Exception {
        HttpResponse<String> response = get(path, "Authorization", Http.basic("me:secret"));

        assertThat(response.statusCode()).isEqualTo(location == null ? 200 : 302);
        assertThat(response.headers().firstValue("Location").orElse(null)).isEqualTo(location);
    }
}
