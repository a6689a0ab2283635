package dev.cherrybridge.suite.links;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.tools.client.Desktop;
import dev.cherrybridge.tools.client.PageRequest;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import dev.cherrybridge.transport.testing.TestCertificate;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(NettyLeakCheck.class)
class TlsProxyTest {
    private final FakeDesktop fake = FakeDesktop.builder()
            .autoApprove(true)
            .tls(TestCertificate.pem(), TestCertificate.keyPem())
            .start();

    @TempDir
    Path directory;

    @AfterEach
    void close() {
        fake.close();
    }

    @Test
    void theCaAndTheSchemeHoldForPairingReconnectsAndTheNextProcess() throws Exception {
        try (CherryBridge bridge = builder().wsTlsCa(TestCertificate.pem()).build()) {
            Desktop desktop = Links.pair(bridge, fake);
            fake.faults().next("agent.agents.list").loseReply();
            assertThat(desktop.agents(PageRequest.DEFAULT).items()).hasSize(1);
        }
        try (CherryBridge next = builder().wsTlsCa(TestCertificate.pem()).build()) {
            assertThat(Links.ask(next.desktop("Fake"), "Hi")).isEqualTo("echo: Hi");
        }

        assertThat(fake.traffic().connectionsOpened()).isEqualTo(3);
        assertThat(Files.readString(directory.resolve("devices.json")))
                .contains("\"wss\"")
                .doesNotContain("CERTIFICATE");
    }

    @Test
    void anUntrustedCertificateNamesTheSettingAndLeavesTheInvitationUsable() {
        String invitation = fake.pairing().invite();

        try (CherryBridge strict = builder().build()) {
            assertThat(Links.tryToPair(strict, invitation))
                    .isInstanceOfSatisfying(
                            PairingOutcome.Failed.class,
                            failed -> assertThat(failed.message()).contains("wsTls.ca"));
        }
        try (CherryBridge lenient = builder().wsTlsRejectUnauthorized(false).build()) {
            assertThat(Links.tryToPair(lenient, invitation)).isInstanceOf(PairingOutcome.Approved.class);
        }
    }

    @Test
    void withoutTheCertificateCheckAWrongPinStillNeverGetsAsFarAsHello() {
        String invitation = fake.pairing()
                .invite()
                .replace(fake.identity().text(), Identity.generate().peerId().text());

        try (CherryBridge lenient = builder().wsTlsRejectUnauthorized(false).build()) {
            assertThat(Links.tryToPair(lenient, invitation))
                    .isInstanceOfSatisfying(
                            PairingOutcome.Failed.class,
                            failed -> assertThat(failed.message()).contains("identity"));
        }
        assertThat(fake.traffic().requests()).isEmpty();
    }

    private CherryBridge.Builder builder() {
        return CherryBridge.builder().dataDir(directory);
    }
}
