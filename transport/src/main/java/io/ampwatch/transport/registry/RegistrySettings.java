package io.ampwatch.transport.registry;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.refusals.BadSetting;
import io.ampwatch.transport.http.Http;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * {@code kafka.schemaRegistry}: how to be let in, and whether to register schemas or only look them up.
 *
 * @param caFile PEM certificates to trust instead of the JDK's
 * @param keyStore a PKCS12 or JKS file with the client's certificate and key
 */
public record RegistrySettings(
        @Nullable String user,
        @Nullable String password,
        @Nullable String token,
        Boolean register,
        @Nullable String caFile,
        @Nullable String keyStore,
        @Nullable String keyStorePassword) {
    public static final RegistrySettings DEFAULTS = new RegistrySettings(null, null, null, true, null, null, null);

    public RegistrySettings {
        register = requireNonNullElse(register, true);
        if (user != null || password != null) {
            BadSetting.required("user", user);
            BadSetting.required("password", password);
        }
        if (token != null && (user != null || !token.matches("\\p{Graph}+"))) {
            throw new BadSetting("token", "must be one word, and cannot stand beside a user");
        }
    }

    Optional<String> authorization() {
        return user == null
                ? Optional.ofNullable(token).map(bearer -> "Bearer " + bearer)
                : Optional.of(Http.basic(user + ":" + password));
    }

    @Override
    public String toString() {
        return "schemaRegistry";
    }
}
