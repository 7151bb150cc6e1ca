package io.ampwatch.collector.teradata;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Passes SQL to H2 as it is, but for the five things that only Teradata can say. It refuses Teradata's reserved words
 * as names, and reports a release of Teradata.
 */
public final class SimulatedDriver implements Driver {
    static final String PREFIX = "jdbc:simulated:";
    public static final List<String> SENT = new CopyOnWriteArrayList<>();
    public static final String LOGON = "LOGON";

    /** Sees each logon and statement first, and may stall or refuse it. */
    public interface Fault {
        void before(String sql) throws Exception;
    }

    public static volatile Fault fault;
    public static volatile SQLWarning logonWarning;
    public static volatile List<Integer> release;

    static {
        reset();
    }

    static void reset() {
        fault = sql -> {};
        logonWarning = null;
        release = List.of(17, 20);
    }

    private static String forH2(String sql) {
        return sql.replaceFirst("^LOCKING ROW FOR ACCESS", "")
                .replaceFirst("^SET QUERY_BAND = ('.*') FOR SESSION", "SET @Band = $1")
                .replace("AS FORMAT 'YYYY-MM-DDBHH:MI:SS'", "AS VARCHAR")
                .replace("TABLE (SYSLIB.MonitorSession(-1, '*', 0))", "SYSLIB.MonitorSession")
                .replaceFirst(
                        "^HELP CURRENT STATISTICS ON (.*);",
                        "SELECT * FROM SYSLIB.CurrentStatistics WHERE TableName = \\$\\$$1\\$\\$");
    }

    @Override
    public Connection connect(String url, Properties credentials) throws SQLException {
        send(LOGON);
        Connection h2 = new org.h2.Driver().connect("jdbc:h2:" + url.substring(PREFIX.length()), credentials);
        return proxy(Connection.class, (proxy, method, args) -> switch (method.getName()) {
            case "prepareStatement" -> prepare((String) args[0], h2);
            case "getWarnings" -> logonWarning;
            case "getMetaData" -> metaData();
            default -> {
                try {
                    yield method.invoke(h2, args);
                } catch (InvocationTargetException e) {
                    throw e.getCause();
                }
            }
        });
    }

    public static <T> T proxy(Class<T> type, InvocationHandler handler) {
        return type.cast(
                Proxy.newProxyInstance(SimulatedDriver.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static PreparedStatement prepare(String sql, Connection h2) throws SQLException {
        send(sql);
        ReservedWords.check(forH2(sql), h2);
        return h2.prepareStatement(forH2(sql));
    }

    private static void send(String sql) throws SQLException {
        SENT.add(sql);
        try {
            fault.before(sql);
        } catch (Exception e) {
            throw e instanceof SQLException refusal ? refusal : new SQLException(e);
        }
    }

    private static DatabaseMetaData metaData() {
        return proxy(DatabaseMetaData.class, (proxy, method, args) -> switch (method.getName()) {
            case "getDatabaseProductName" -> "Teradata";
            case "getDatabaseProductVersion" -> "simulated " + release;
            case "getDatabaseMajorVersion" -> release.get(0);
            case "getDatabaseMinorVersion" -> release.get(1);
            default -> throw new UnsupportedOperationException(method.getName());
        });
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties info) {
        return new DriverPropertyInfo[0];
    }

    @Override
    public int getMajorVersion() {
        return 1;
    }

    @Override
    public int getMinorVersion() {
        return 0;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public java.util.logging.Logger getParentLogger() {
        return java.util.logging.Logger.getGlobal();
    }
}
