package dev.cherrybridge.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cherrybridge.protocol.DialException;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.RecordChannel;
import dev.cherrybridge.transport.testing.TestCertificate;
import java.io.IOException;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class TlsTest extends Loopback {
    private Endpoint serve(String host) throws IOException {
        NoiseServer server = start(server().tls(TestCertificate.pem(), TestCertificate.keyPem()));
        assertThat(server.endpoint().secure()).isTrue();
        return new Endpoint(host, server.address().getPort(), true);
    }

    @Test
    void carriesRecordsAndACloseUnderAPastedCa() throws Exception {
        String pasted = "\uFEFF" + TestCertificate.pem().indent(4).replace("\n", " \r\n");
        Pair pair = connect(dialer().ca(pasted), serve("localhost"));
        pair.client().send(bytes(100_000));
        pair.client().close();
        Recorder atServer = Recorder.on(pair.server());
        assertThat(atServer.next()).isEqualTo(bytes(100_000));
        assertThat(atServer.awaitClose().code()).isEqualTo(1000);
    }

    @Test
    void anUntrustedCertificateIsRefused() throws Exception {
        assertThat(failureOf(dial(dialer(), serve("localhost"))).kind()).isEqualTo(DialException.Kind.TLS);
    }

    @Test
    void aCertificateForAnotherNameIsRefused() throws Exception {
        DialException failure = failureOf(dial(dialer().ca(TestCertificate.pem()), serve("127.0.0.1")));
        assertThat(failure.kind()).isEqualTo(DialException.Kind.TLS);
        assertThat(failure).hasStackTraceContaining("subject alternative names");
    }

    @Test
    void withoutVerificationOnlyThePinCounts() throws Exception {
        Endpoint endpoint = serve("127.0.0.1");
        Pair pair = connect(dialer().rejectUnauthorized(false), endpoint);
        pair.server().abort();
        assertThat(Recorder.on(pair.client()).awaitClose().code()).isEqualTo(1006);
        NoiseDialer dialer = closing(dialer().rejectUnauthorized(false).build());
        assertThat(failureOf(dialer.dial(endpoint, CLIENT.peerId())).kind())
                .isEqualTo(DialException.Kind.WRONG_IDENTITY);
    }

    @Test
    void theHelloNamesTheHostAndAPlainAnswerIsATlsFailure() throws Exception {
        ServerSocket listener = listener();
        CompletableFuture<RecordChannel> dialling =
                dial(dialer().ca(TestCertificate.pem()), new Endpoint("localhost", listener.getLocalPort(), true));
        RawSocket peer = closing(new RawSocket(listener.accept(), false));
        peer.input.skipNBytes(3);
        assertThat(new String(peer.input.readNBytes(peer.input.readUnsignedShort()), US_ASCII))
                .contains("localhost");
        peer.write("HTTP/1.1 400 Bad Request\r\n\r\n");
        assertThat(failureOf(dialling).kind()).isEqualTo(DialException.Kind.TLS);
    }

    @Test
    void textThatIsNoPemIsRefusedAtOnce() {
        for (String ca : List.of("", "certs/ca.pem", TestCertificate.pem().substring(0, 200))) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> dialer().ca(ca).build())
                    .withMessageContaining("pass PEM text");
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> server().tls(TestCertificate.pem(), "none"))
                .withMessageContaining("PKCS #8");
    }
}
