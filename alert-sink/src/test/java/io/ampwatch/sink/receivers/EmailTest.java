package io.ampwatch.sink.receivers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.GreenMailUtil;
import com.icegreen.greenmail.util.ServerSetup;
import io.ampwatch.schemas.alerts.ConsoleLinks;
import io.ampwatch.schemas.avro.Alert;
import io.ampwatch.schemas.avro.AlertState;
import io.ampwatch.schemas.avro.Occasion;
import io.ampwatch.schemas.avro.Severity;
import io.ampwatch.sink.Samples;
import io.ampwatch.transport.testing.Certificates;
import jakarta.mail.Multipart;
import jakarta.mail.internet.MimeMessage;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmailTest {
    private static Certificates certificates;
    private static GreenMail mail;

    @TempDir
    static Path folder;

    @BeforeAll
    static void start() throws Exception {
        certificates = Certificates.in(folder);
        System.setProperty(
                "greenmail.tls.keystore.file", certificates.keyStore().toString());
        System.setProperty("greenmail.tls.keystore.password", Certificates.PASSWORD);
        mail = new GreenMail(
                new ServerSetup[] {new ServerSetup(0, "127.0.0.1", "smtps"), new ServerSetup(0, "127.0.0.1", "smtp")});
        mail.start();
        mail.setUser("ampwatch@example.com", "ampwatch", "hunter2");
    }

    @AfterAll
    static void stop() {
        mail.stop();
    }

    private static void send(String settings, AlertState state) throws Exception {
        Alert alert = Samples.firing("<script>東京\u010A\u010D" + "x".repeat(2000), Severity.CRITICAL, Samples.START);
        alert.setId("a1");
        alert.setState(state);
        String shared =
                "name: 'm', type: 'email', host: '127.0.0.1', from: 'Été <ampwatch@example.com>', to: ['dba@example.com'], user: 'ampwatch', ";
        Samples.settings(ReceiverSettings.class, shared + settings)
                .open(new ConsoleLinks("http://c"))
                .send(Message.of("m" + state, Occasion.NEWS, List.of(alert), 1, Instant.now()));
    }

    private static String overTls() {
        return "security: 'tls', port: " + mail.getSmtps().getPort();
    }

    @Test
    void aFiringAndItsResolveArriveOverTlsAsOneThreadOfTextAndHtml() throws Exception {
        for (AlertState state : AlertState.values()) {
            send(overTls() + ", password: 'hunter2', caFile: '" + certificates.pem() + "'", state);
        }
        MimeMessage[] received = mail.getReceivedMessages();
        Multipart parts = (Multipart) received[0].getContent();

        assertThat(received)
                .extracting(MimeMessage::getMessageID)
                .containsExactly("<mFIRING@ampwatch.invalid>", "<mRESOLVED@ampwatch.invalid>");
        assertThat(received).allSatisfy(one -> {
            assertThat(one.getHeader("References"))
                    .isEqualTo(one.getHeader("In-Reply-To"))
                    .isEqualTo(received[0].getHeader("References"))
                    .isNotEmpty();
            assertThat(GreenMailUtil.getWholeMessage(one).lines()).allMatch(line -> line.length() <= 998);
        });
        assertThat(received[0].getSubject())
                .startsWith("CRITICAL <script>東京\u010A\u010D")
                .hasSize(160);
        assertThat((String) parts.getBodyPart(0).getContent())
                .containsSubsequence("CRITICAL <script>東京", "SELECT 1;", "Console: http://c/space?", "Runbook: ");
        assertThat((String) parts.getBodyPart(1).getContent())
                .contains("&lt;script&gt;東京", "href=\"http://c/space?")
                .doesNotContain("<script>");
    }

    @Test
    void aDigestHasTheNightAheadOfItsFindingsAndNamesStayText() {
        EmailBody body = new EmailBody(Digests.of("<script>", 1, 1), new ConsoleLinks("http://c"));

        assertThat(List.of(body.text(), body.html()))
                .allSatisfy(part -> assertThat(part)
                        .containsSubsequence(
                                "1 page",
                                "Told: pager",
                                "1 open warning",
                                "1 forecast to run out",
                                "1 finding",
                                "SELECT 1;"));
        assertThat(body.html()).doesNotContain("<script>");
    }

    @Test
    void noPasswordGoesToAServerThatIsNotTrustedOrOffersNoTlsAndAWrongOneIsFinal() {
        assertThatThrownBy(() -> send(overTls() + ", password: 'hunter2'", AlertState.FIRING))
                .hasMessageMatching("\\w*Cert\\w+");
        assertThatThrownBy(() ->
                        send("password: 'hunter2', port: " + mail.getSmtp().getPort(), AlertState.FIRING))
                .hasMessage("no STARTTLS");
        assertThatThrownBy(() -> send(
                        overTls() + ", password: 'hunter3', caFile: '" + certificates.pem() + "'", AlertState.FIRING))
                .isInstanceOfSatisfying(
                        NotAccepted.class, failure -> assertThat(failure.kind()).isEqualTo(NotAccepted.Kind.REFUSED))
                .hasMessage("SMTP authentication failed");
    }
}
