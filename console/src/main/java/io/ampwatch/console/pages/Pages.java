package io.ampwatch.console.pages;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** Serves the files under web/. Every page is index.html, whose script picks what to show by the path. */
public final class Pages {
    private static final List<String> PATHS = List.of("/", "/space", "/tables", "/silences");
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "js", "text/javascript", "css", "text/css", "svg", "image/svg+xml");

    private Pages() {}

    public static void route(RoutesConfig routes) {
        PATHS.forEach(path -> routes.get(path, request -> file(request, "index.html")));
        routes.get("/assets/{name}", request -> file(request, request.pathParam("name")));
    }

    private static void file(Context request, String name) {
        InputStream content =
                name.matches("[a-z]+\\.(html|js|css|svg)") ? Pages.class.getResourceAsStream("/web/" + name) : null;
        if (content == null) {
            throw new NotFoundResponse("there is no such file");
        }
        request.contentType(TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8")
                .result(content);
    }
}
