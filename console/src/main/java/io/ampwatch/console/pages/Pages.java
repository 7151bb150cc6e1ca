package io.ampwatch.console.pages;

import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.NotFoundResponse;
import java.io.InputStream;
import java.util.List;
import java.util.Map;

/** Serves the files under web/. Every page is index.html, whose script picks what to show by the path. */
public final class Pages {
    private static final List<String> PATHS =
            List.of("/", "/space", "/alert", "/history", "/capacity", "/tables", "/silences");
    private static final Map<String, String> TYPES = Map.of(
            "html",
            "text/html",
            "js",
            "text/javascript",
            "css",
            "text/css",
            "svg",
            "image/svg+xml",
            "txt",
            "text/plain");

    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";

    /** The files of the charting library, which come from its own jar. */
    private static final Map<String, String> LIBRARY = Map.of(
            "uplot.js",
            UPLOT + "dist/uPlot.esm.js",
            "uplot.css",
            UPLOT + "dist/uPlot.min.css",
            "uplot.txt",
            UPLOT + "LICENSE");

    private Pages() {}

    public static void route(RoutesConfig routes) {
        PATHS.forEach(path -> routes.get(path, request -> page(request, path)));
        routes.get("/assets/{name}", request -> file(request, request.pathParam("name")));
    }

    /** A page's links are relative, for the sake of proxies, and would all miss from an address that ends in a slash. */
    private static void page(Context request, String path) {
        if (request.path().equals(path)) {
            file(request, "index.html");
        } else {
            request.redirect(".." + path + (request.queryString() == null ? "" : "?" + request.queryString()));
        }
    }

    private static void file(Context request, String name) {
        InputStream content = name.matches("[a-z]+\\.(html|js|css|svg|txt)")
                ? Pages.class.getResourceAsStream(LIBRARY.getOrDefault(name, "/web/" + name))
                : null;
        if (content == null) {
            throw new NotFoundResponse("there is no such file");
        }
        request.contentType(TYPES.get(name.substring(name.indexOf('.') + 1)) + "; charset=utf-8")
                .result(content);
    }
}
