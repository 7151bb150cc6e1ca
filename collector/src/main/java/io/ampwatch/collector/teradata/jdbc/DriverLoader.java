package io.ampwatch.collector.teradata.jdbc;

import io.ampwatch.collector.teradata.Source;
import io.ampwatch.schemas.refusals.BadUsage;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Loads the JDBC driver from the files that {@code driverJar} names. */
final class DriverLoader {
    private static final String HOW_TO_GET =
            "It is Teradata's own and cannot be shipped: download it from Teradata, or run "
                    + "'mvn dependency:copy -Dartifact=com.teradata.jdbc:terajdbc:20.00.00.53 -DoutputDirectory=. -Dmdep.stripVersion'";

    private DriverLoader() {}

    static Driver load(Source source) {
        List<URL> jars = new ArrayList<>();
        try {
            for (String file : source.settings().driverJar()) {
                if (!Files.exists(Path.of(file))) {
                    throw new BadUsage("the JDBC driver for " + source.system() + " is not at "
                            + Path.of(file).toAbsolutePath() + " (driverJar). " + HOW_TO_GET);
                }
                jars.add(Path.of(file).toUri().toURL());
            }
            ClassLoader loader = new URLClassLoader(jars.toArray(URL[]::new), DriverLoader.class.getClassLoader());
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
