package io.ampwatch.cli.cluster;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.NoSuchFileException;
import java.util.Arrays;
import java.util.regex.Pattern;
import org.apache.kafka.common.errors.ApiException;

/** Kafka's failures, in words for a person. */
public final class KafkaErrors {
    /** How the JDK's logon and Kafka's settings say it. */
    private static final Pattern MISSING_CLASS = Pattern.compile("No LoginModule found|Class \\S+ could not be found");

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
        String message = requireNonNullElse(cause.getMessage(), cause.toString());
        if (cause instanceof NoSuchFileException) {
            return "there is no file " + message;
        }
        return cause instanceof ClassNotFoundException
                        || MISSING_CLASS.matcher(message).find()
                ? message + " (put the jar with that class in AmpWatch's folder plugins)"
                : message;
    }
}
