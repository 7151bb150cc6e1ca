package io.ampwatch.transport.http;

import static java.util.Objects.requireNonNullElse;

import io.ampwatch.schemas.refusals.BadUsage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;

/** A site's own certificates. Host names are verified either way. */
public final class Tls {
    private Tls() {}

    /** Null leaves the JDK's trust, or shows no certificate of the client's. */
    public static SSLContext context(@Nullable String caFile, @Nullable String keyStore, @Nullable String password) {
        try {
            if (caFile == null && keyStore == null) {
                return SSLContext.getDefault();
            }
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(
                    keyStore == null
                            ? null
                            : keys(keyStore, requireNonNullElse(password, "").toCharArray()),
                    caFile == null ? null : trust(caFile),
                    null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private static TrustManager[] trust(String file) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
            trusted.load(null, null);
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(in)) {
                trusted.setCertificateEntry("ca" + trusted.size(), certificate);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(trusted);
            return factory.getTrustManagers();
        } catch (IOException | GeneralSecurityException e) {
            throw new BadUsage("this is not a readable file of PEM certificates").at(file);
        }
    }

    private static KeyManager[] keys(String file, char[] password) {
        try {
            KeyManagerFactory factory = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            factory.init(KeyStore.getInstance(Path.of(file).toFile(), password), password);
            return factory.getKeyManagers();
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new BadUsage("this is not a readable key store, or its password is another").at(file);
        }
    }
}
