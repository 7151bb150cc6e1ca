package io.ampwatch.schemas.alerts;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.names.Names;
import java.net.URLEncoder;

/** Where the console shows an alert's subject, and where the runbook is. */
public record ConsoleLinks(String console, String runbook) {
    public ConsoleLinks {
        console = withoutLastSlash(console);
    }

    /** With the runbook that the console itself serves. */
    public ConsoleLinks(String console) {
        this(console, withoutLastSlash(console) + "/runbook");
    }

    /** A stored alert links to where the runbook was when it was written. This gives it the present address. */
    public Alert relink(Alert alert) {
        return Alert.newBuilder(alert)
                .setRunbook(runbook + '#' + alert.getRule())
                .build();
    }

    public String of(Alert alert) {
        String database = alert.getDatabase();
        if (database == null) {
            return console + "/alert?id=" + alert.getId();
        }
        String subject = "?system=" + encoded(alert.getSystem()) + "&database=" + encoded(database);
        return alert.getKind() == null
                ? console + "/tables" + subject + "&table=" + encoded(requireNonNullElse(alert.getTable(), ""))
                : console + "/space" + subject + "&kind=" + Names.label(alert.getKind());
    }

    public String overview() {
        return console + "/";
    }

    private static String withoutLastSlash(String url) {
        return url.replaceAll("/+$", "");
    }

    private static String encoded(String name) {
        return URLEncoder.encode(name, UTF_8).replace("*", "%2A");
    }
}
