package io.ampwatch.transport.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.ampwatch.transport.http.Tls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;

/** A self-signed key for 127.0.0.1, which servers and clients in a test both show and both trust. */
public record Certificates(Path keyStore, Path pem) {
    public static final String PASSWORD = "hunter2store";

    public static Certificates in(Path folder) throws Exception {
        Certificates made = new Certificates(folder.resolve("key.p12"), folder.resolve("ca.pem"));
        made.keytool("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "san=ip:127.0.0.1");
        made.keytool("-exportcert", "-rfc", "-file", made.pem.toString());
        return made;
    }

    public SSLContext context() {
        return Tls.context(pem.toString(), keyStore.toString(), PASSWORD);
    }

    private void keytool(String... args) throws Exception {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/keytool"));
        command.addAll(List.of(args));
        command.addAll(List.of("-alias", "test", "-keystore", keyStore.toString(), "-storepass", PASSWORD));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }
}
