package io.ampwatch.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.UnauthorizedResponse;
import io.javalin.security.BasicAuthCredentials;
import java.net.URI;
import java.security.MessageDigest;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may use the web server. No answer lets another site read it, frame it or change anything through a visitor's browser.
 *
 * @param password what every path but the open ones asks for, under any user name; null for none
 * @param loopback whether only this machine can connect
 */
public record Guard(@Nullable String password, boolean loopback, ConsoleLinks links) {
    private static final Set<String> OPEN_PATHS = Set.of("/healthz", "/readyz", "/runbook");
    private static final Pattern OWN_HOST = Pattern.compile("(?i)(localhost|[\\d.]+|\\[[\\da-f:.]+])(:\\d+)?");

    public void admit(Context request) {
        request.header(
                        "Content-Security-Policy",
                        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
                .header("Cross-Origin-Resource-Policy", "same-origin")
                .header("X-Content-Type-Options", "nosniff")
                .header("Referrer-Policy", "same-origin")
                .header("Cache-Control", "no-store");
        String host = requireNonNullElse(request.host(), "");
        // In DNS rebinding, another site points its own name at 127.0.0.1 to pass as this one.
        // A health check may send no host at all.
        if (loopback && !host.isEmpty() && !OWN_HOST.matcher(host).matches() && !isHostOfConsoleUrl(host)) {
            throw new ForbiddenResponse("This is not one of the service's own names. Behind a proxy, set consoleUrl.");
        }
        if (password != null && !OPEN_PATHS.contains(request.path()) && !hasPassword(request, password)) {
            challenge(request);
            throw new UnauthorizedResponse("AmpWatch needs its password.");
        }
        boolean reads =
                request.method().equals(HandlerType.GET) || request.method().equals(HandlerType.HEAD);
        if (!reads && !isFromOwnPage(request, host)) {
            throw new ForbiddenResponse("A change must be sent as application/json, and not from another site.");
        }
    }

    /** Leaves out the password. */
    @Override
    public String toString() {
        return "guard";
    }

    /** Whom a silence or an acknowledgement is put down to. */
    static String user(Context request) {
        return credentials(request)
                .map(BasicAuthCredentials::getUsername)
                .filter(name -> name.matches("[^\\p{Cc}]{1,64}"))
                .orElse("console");
    }

    /** A browser sends JSON to another site only after a CORS preflight, which this server never grants. */
    private boolean isFromOwnPage(Context request, String host) {
        String origin = request.header("Origin");
        String originHost = origin == null ? host : origin.replaceFirst("^https?://", "");
        return requireNonNullElse(request.contentType(), "").startsWith("application/json")
                && (originHost.equalsIgnoreCase(host) || isHostOfConsoleUrl(originHost));
    }

    private boolean isHostOfConsoleUrl(String host) {
        URI url = URI.create(links.console());
        return host.equalsIgnoreCase(url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort()));
    }

    /** A page whose password has gone stale says so itself. A challenge would hang its request behind a prompt. */
    private static void challenge(Context request) {
        if (request.header("Authorization") == null || request.header("X-Requested-With") == null) {
            request.header("WWW-Authenticate", "Basic realm=\"AmpWatch\", charset=\"UTF-8\"");
        }
    }

    private static boolean hasPassword(Context request, String password) {
        return credentials(request)
                .filter(given -> MessageDigest.isEqual(
                        password.getBytes(UTF_8), given.getPassword().getBytes(UTF_8)))
                .isPresent();
    }

    /** Javalin throws for a header that is not base64, or has no colon. Such a one counts as none. */
    private static Optional<BasicAuthCredentials> credentials(Context request) {
        try {
            return Optional.ofNullable(request.basicAuthCredentials());
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            return Optional.empty();
        }
    }
}
