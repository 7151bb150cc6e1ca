package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.Refusal;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens sessions on one system, one at a time. Once its password is rejected it opens none, so the account never locks. */
public final class Logon {
    static final String HOW_TO_GET = "It is Teradata's own and cannot be shipped: download it from Teradata, or run "
            + "'mvn dependency:copy -Dartifact=com.teradata.jdbc:terajdbc:20.00.00.53 -DoutputDirectory=. -Dmdep.stripVersion'";

    /** Invalid account, invalid password, invalid user, expired password, and the one that stands for any of them. */
    private static final Set<Integer> REJECTIONS = Set.of(3002, 3003, 3004, 3032, 8017);

    private static final Pattern URL_SECRET =
            Pattern.compile("(?i)(?:PASSWORD|LOGDATA|SECRET)=('(?:[^']|'')++'|[^,;]+)");

    private final Source source;
    private final Driver driver;
    private @Nullable String rejection;

    /** Throws a {@link Refusal} if the driver cannot be loaded. */
    public Logon(Source source) {
        this.source = source;
        driver = load(source);
    }

    Source source() {
        return source;
    }

    String driverVersion() {
        return driver.getMajorVersion() + "." + driver.getMinorVersion();
    }

    synchronized Connection open() throws SQLException {
        if (rejection != null) {
            throw new SQLException(rejection);
        }
        TeradataSettings settings = source.settings();
        Properties credentials = new Properties();
        Optional.ofNullable(settings.user()).ifPresent(user -> credentials.put("user", user));
        Optional.ofNullable(settings.password()).ifPresent(password -> credentials.put("password", password));
        try {
            return driver.connect(withUnicode(settings.url()), credentials);
        } catch (SQLException e) {
            if (!REJECTIONS.contains(e.getErrorCode())
                    && !String.valueOf(e.getSQLState()).startsWith("28")) {
                throw e;
            }
            rejection = "the logon was rejected, and is not tried again until AmpWatch is restarted: " + e.getMessage();
            throw new SQLException(rejection, e.getSQLState(), e.getErrorCode());
        }
    }

    /** One line, without the URL or a password. For a fault of the network, Teradata's driver gives whole stack traces. */
    String describe(Exception failure) {
        TeradataSettings settings = source.settings();
        List<String> secrets = Stream.of(
                        Stream.of(withUnicode(settings.url()), settings.url()),
                        Stream.ofNullable(settings.password()),
                        URL_SECRET.matcher(settings.url()).results().map(secret -> secret.group(1)))
                .flatMap(each -> each)
                .toList();
        Throwable root = failure;
        while (root.getCause() != null) {
            root = root.getCause();
        }
        String text =
                root instanceof IOException ? "no connection (" + root + ")" : String.valueOf(failure.getMessage());
        for (String secret : secrets) {
            text = text.replace(secret, "***");
        }
        return text.lines()
                .findFirst()
                .orElse("")
                .replaceAll("  at .*", "")
                .replaceAll("\\[(Teradata|TeraJDBC|SQLState)[^]]*] ?", "")
                .replaceAll("\\.$", "");
    }

    /** The driver's default, ASCII, would garble names. */
    static String withUnicode(String url) {
        if (!url.startsWith("jdbc:teradata://") || url.toUpperCase(Locale.ROOT).contains("CHARSET=")) {
            return url;
        }
        boolean hasParameters = url.indexOf('/', "jdbc:teradata://".length()) >= 0;
        String separator = hasParameters ? "," : "/";
        return url + (url.endsWith("/") ? "" : separator) + "CHARSET=UTF8";
    }

    private static Driver load(Source source) {
        List<URL> jars = new ArrayList<>();
        try {
            for (String file : source.settings().driverJar()) {
                if (!Files.exists(Path.of(file))) {
                    throw new Refusal("the JDBC driver for " + source.system() + " is not at "
                            + Path.of(file).toAbsolutePath() + " (driverJar). " + HOW_TO_GET);
                }
                jars.add(Path.of(file).toUri().toURL());
            }
            ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), Logon.class.getClassLoader());
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (driver.acceptsURL(source.settings().url())) {
                    return driver;
                }
            }
        } catch (MalformedURLException | SQLException | ServiceConfigurationError e) {
            throw new Refusal("the JDBC driver for " + source.system() + " cannot be loaded ("
                    + e.getClass().getSimpleName() + "). " + HOW_TO_GET);
        }
        throw new Refusal("driverJar holds no driver for the url of " + source.system()
                + ", which must begin jdbc:teradata://. " + HOW_TO_GET);
    }
}
