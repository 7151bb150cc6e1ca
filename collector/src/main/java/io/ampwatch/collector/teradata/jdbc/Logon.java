package io.ampwatch.collector.teradata.jdbc;

import io.ampwatch.collector.teradata.Source;
import io.ampwatch.collector.teradata.TeradataSettings;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens sessions on one system. Once its password is rejected it opens none, so the account never locks. */
public final class Logon {

    private static final int EXPIRED_PASSWORD = 3032;

    /** Teradata's errors for an invalid account, password or user, an expired password, and any of these. */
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

    /** Throws a BadUsage if the driver cannot be loaded. */
    public Logon(Source source) {
        this(source, DriverLoader.load(source));
    }

    Logon(Source source, Driver driver) {
        this.source = source;
        this.driver = driver;
    }

    public Source source() {
        return source;
    }

    public String driverVersion() {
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

    /**
     * An expired password can log on and fail only at a statement. This notes that, and gives the failure to report.
     */
    SQLException noteExpiry(SQLException failure) {
        return failure.getErrorCode() == EXPIRED_PASSWORD ? reject(failure) : failure;
    }

    /**
     * Words a failure in one line, without the URL, a password or the stack traces that the driver puts in its
     * messages.
     */
    String describe(Exception failure) {
        TeradataSettings settings = source.settings();
        List<String> secrets = new ArrayList<>(List.of(settings.url()));
        Optional.ofNullable(settings.password()).ifPresent(secrets::add);
        URL_SECRET.matcher(settings.url()).results().forEach(secret -> secrets.add(secret.group(1)));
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
}
