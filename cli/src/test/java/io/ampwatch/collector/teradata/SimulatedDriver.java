package io.ampwatch.collector.teradata;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes SQL to H2 as it is, but for the four things that only Teradata can say. */
public final class SimulatedDriver implements Driver {
    static final String PREFIX = "jdbc:simulated:";
    static final List<String> SENT = new CopyOnWriteArrayList<>();
    static final String LOGON = "LOGON";

    private static String forH2(String sql) {
        SENT.add(sql);
        return sql.replaceFirst("^LOCKING ROW FOR ACCESS", "")
                .replaceFirst("^SET QUERY_BAND = ('.*') FOR SESSION", "SET @QUERY_BAND = $1")
                .replace("TABLE (SYSLIB.MonitorSession(-1, '*', 0))", "SYSLIB.MonitorSession")
                .replaceFirst(
                        "^HELP CURRENT STATISTICS ON (.*);",
                        "SELECT * FROM SYSLIB.CurrentStatistics WHERE Name = \\$\\$$1\\$\\$");
    }

    @Override
    public Connection connect(String url, Properties credentials) throws SQLException {
        SENT.add(LOGON);
        Connection h2 = new org.h2.Driver().connect("jdbc:h2:" + url.substring(PREFIX.length()), credentials);
        return (Connection) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {Connection.class}, (proxy, method, args) -> {
                    if (method.getName().equals("prepareStatement")) {
                        args[0] = forH2((String) args[0]);
                    }
                    try {
                        return method.invoke(h2, args);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    }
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
