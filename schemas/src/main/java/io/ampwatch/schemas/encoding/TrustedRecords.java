package io.ampwatch.schemas.encoding;

import io.ampwatch.schemas.avro.Alert;
import org.apache.avro.util.ClassSecurityValidator;

/** Avro makes instances only of classes that it is told to trust, both when it decodes and when a builder fills in defaults. */
public final class TrustedRecords {
    static {
        ClassSecurityValidator.setGlobal(ClassSecurityValidator.composite(
                ClassSecurityValidator.getGlobal(),
                type -> type.getPackageName().equals(Alert.class.getPackageName())));
    }

    private TrustedRecords() {}

    /** Has Avro trust AmpWatch's records. Loading this class does that, once. */
    public static void register() {}
}
