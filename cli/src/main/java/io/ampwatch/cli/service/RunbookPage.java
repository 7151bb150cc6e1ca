package io.ampwatch.cli.service;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** docs/runbook.md as a web page, so that an alert's link works on a closed network. */
final class RunbookPage {
    private RunbookPage() {}

    static String html() throws IOException {
        String body = HtmlRenderer.builder()
                .extensions(List.of(HeadingAnchorExtension.create()))
                .build()
                .render(Parser.builder().build().parse(resource("/runbook.md")));
        return resource("/runbook.html").replace("<!-- runbook -->", body);
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(RunbookPage.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
