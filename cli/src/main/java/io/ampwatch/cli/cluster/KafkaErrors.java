package io.ampwatch.cli.cluster;

import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import org.apache.kafka.common.errors.ApiException;

/** Kafka's failures, in words for a person. */
public final class KafkaErrors {
    private KafkaErrors() {}

    /** The deepest cause, in words that hold no secret: the parser of JAAS settings quotes parts of them. */
    public static String cause(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null && !(cause instanceof ApiException)) {
            cause = cause.getCause();
        }
        boolean jaas = Arrays.stream(cause.getStackTrace())
                .anyMatch(frame -> frame.getClassName().contains("JaasConfig"));
        if (jaas) {
            return "sasl.jaas.config is not valid: check its quotes and its closing semicolon";
        }
        return cause instanceof NoSuchFileException
                ? "there is no file " + cause.getMessage()
                : String.valueOf(cause.getMessage());
    }
}
