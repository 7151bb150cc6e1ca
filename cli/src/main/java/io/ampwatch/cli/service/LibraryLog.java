package io.ampwatch.cli.service;

import io.ampwatch.schemas.refusals.Refusal;
import java.nio.file.Path;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.logging.log4j.core.config.Configurator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The file that takes Kafka's warnings and every stack trace, which would bury AmpWatch's own lines on the console. */
final class LibraryLog {
    /** Writes to that file. */
    static final Logger DETAILS = LoggerFactory.getLogger("details");

    private static final Logger LOG = LoggerFactory.getLogger(LibraryLog.class);

    private LibraryLog() {}

    /** The broker halts the process when its disk fails, so the console's last line then points to the file. */
    static void open(Path libraryLog) {
        System.setProperty("ampwatch.libraryLog", libraryLog.toString());
        Configurator.reconfigure();
        Thread.setDefaultUncaughtExceptionHandler(
                (thread, cause) -> DETAILS.error("{} has died.", thread.getName(), cause));
        Exit.setHaltProcedure((status, message) -> {
            LOG.error("The embedded broker failed. Is the disk full? See {}", libraryLog);
            Runtime.getRuntime().halt(Refusal.EXIT_STATUS);
        });
    }
}
