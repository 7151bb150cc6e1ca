package io.ampwatch.collector.teradata;

import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens sessions on one system. Once its password is rejected it opens none, so the account never locks. */
public final class Logon {
    static final String HOW_TO_GET = "It is Teradata's own and cannot be shipped: download it from Teradata, or run "
            + "'mvn dependency:copy -Dartifact=com.teradata.jdbc:terajdbc:20.00.00.53 -DoutputDirectory=. -Dmdep.stripVersion'";

    private static final int EXPIRED_PASSWORD = 3032;

    /** Invalid account, invalid password, invalid user, expired password, and the one that stands for any of them. */
    private static final Set<Integer> REJECTIONS = Set.of(3002, 3003, 3004, EXPIRED_PASSWORD, 8017);

    private static final int UNKNOWN_PARAMETER = 1536;
    private static final String LOGON_TIMEOUT = "LOGON_TIMEOUT";

    /** Logons take turns so that a wrong password is tried only once, but none waits longer than this for its turn. */
    private static final int LONGEST_TURN_SECONDS = 5;

    private static final Pattern URL_SECRET =
            Pattern.compile("(?i)(?:PASSWORD|LOGDATA|SECRET)=('(?:[^']|'')++'|[^,;]+)");

    private final Source source;
    private final Driver driver;
    private final Lock turn = new ReentrantLock();
    private volatile @Nullable String rejection;

    /** Throws a {@link Refusal} if the driver cannot be loaded. */
    public Logon(Source source) {
        this(source, load(source));
    }

    Logon(Source source, Driver driver) {
        this.source = source;
        this.driver = driver;
    }

    Source source() {
        return source;
    }

    String driverVersion() {
        return driver.getMajorVersion() + "." + driver.getMinorVersion();
    }

    /** How long {@link #open} may take if the driver keeps to its time-out. */
    long longestWaitSeconds() {
        String own = url().parameters().getOrDefault(LOGON_TIMEOUT, "");
        return LONGEST_TURN_SECONDS
                + (own.matches("[1-9]\\d{0,8}")
                        ? Long.parseLong(own)
                        : source.settings().timeoutSeconds());
    }

    Connection open() throws SQLException, InterruptedException {
        boolean myTurn =
                turn.tryLock(Math.min(LONGEST_TURN_SECONDS, source.settings().timeoutSeconds()), TimeUnit.SECONDS);
        try {
            if (rejection != null) {
                throw new SQLException(rejection);
            }
            return refuseIfExpired(connect());
        } catch (SQLException e) {
            boolean rejected = REJECTIONS.contains(e.getErrorCode())
                    || String.valueOf(e.getSQLState()).startsWith("28");
            throw rejected ? reject(e) : e;
        } finally {
            if (myTurn) {
                turn.unlock();
            }
        }
    }

    /** Takes a statement's failure, since Teradata lets an expired password log on. It returns the failure to report. */
    SQLException noteExpiry(SQLException failure) {
        return failure.getErrorCode() == EXPIRED_PASSWORD ? reject(failure) : failure;
    }

    /** One line, without the URL or a password. For a fault of the network, Teradata's driver gives whole stack traces. */
    String describe(Exception failure) {
        TeradataSettings settings = source.settings();
        List<String> secrets = Stream.of(
                        Stream.of(settings.url()),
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

    private SQLException reject(SQLException cause) {
        rejection = "the logon was rejected, and is not tried again until AmpWatch is restarted: " + cause.getMessage();
        return new SQLException(rejection, cause.getSQLState(), cause.getErrorCode());
    }

    private Connection connect() throws SQLException {
        TeradataSettings settings = source.settings();
        Properties credentials = new Properties();
        Optional.ofNullable(settings.user()).ifPresent(user -> credentials.put("user", user));
        Optional.ofNullable(settings.password()).ifPresent(password -> credentials.put("password", password));
        try {
            return driver.connect(
                    url().withDefault(LOGON_TIMEOUT, settings.timeoutSeconds()).text(), credentials);
        } catch (SQLException e) {
            if (e.getErrorCode() != UNKNOWN_PARAMETER) {
                throw e;
            }
            // An older driver may not know the time-out. It refuses the URL before it contacts Teradata.
            return driver.connect(url().text(), credentials);
        }
    }

    /** Left to itself, the driver garbles names, gives titles for columns' names, and never notices a dead peer. */
    private DriverUrl url() {
        return new DriverUrl(source.settings().url())
                .withDefault("CHARSET", "UTF8")
                .withDefault("COLUMN_NAME", "ON")
                .withDefault("TCP", "KEEPALIVE");
    }

    private static Connection refuseIfExpired(Connection session) throws SQLException {
        for (SQLWarning warning = session.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            if (warning.getErrorCode() == EXPIRED_PASSWORD) {
                Watchdog.end(session);
                throw warning;
            }
        }
        return session;
    }

    private static Driver load(Source source) {
        List<URL> jars = new ArrayList<>();
        try {
            for (String file : source.settings().driverJar()) {
                if (!Files.exists(Path.of(file))) {
                    throw new BadUsage("the JDBC driver for " + source.system() + " is not at "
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
            throw new BadUsage("the JDBC driver for " + source.system() + " cannot be loaded ("
                    + e.getClass().getSimpleName() + "). " + HOW_TO_GET);
        }
        throw new BadUsage("driverJar holds no driver for the url of " + source.system()
                + ", which must begin jdbc:teradata://. " + HOW_TO_GET);
    }
}
