package dev.cherrybridge.suite.interop;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.fake.Generation;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import dev.cherrybridge.transport.testing.TestCertificate;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** An independent client pairs with the fake desktop, reconnects and checks what it answers. */
@Tag("interop")
@ExtendWith(NettyLeakCheck.class)
class FakeDesktopInteropTest {
    @ParameterizedTest
    @EnumSource
    void theProbePairsWithEachGeneration(Generation generation) {
        try (FakeDesktop desktop = FakeDesktop.builder().generation(generation).start();
                InteropProcess probe =
                        InteropProcess.start("probe", desktop.pairing().invite())) {
            approveAndExpectSuccess(desktop, probe);
        }
    }

    @Test
    void theProbePairsOverTls(@TempDir Path folder) throws IOException {
        Path ca = Files.writeString(folder.resolve("ca.pem"), TestCertificate.pem());
        try (FakeDesktop desktop = FakeDesktop.builder()
                        .tls(TestCertificate.pem(), TestCertificate.keyPem())
                        .start();
                InteropProcess probe =
                        InteropProcess.start("probe", desktop.pairing().invite(), "--ca", ca.toString())) {
            approveAndExpectSuccess(desktop, probe);
        }
    }

    @Test
    void theProbeFailsWhenItsClaimIsRejected() {
        try (FakeDesktop desktop = FakeDesktop.start();
                InteropProcess probe =
                        InteropProcess.start("probe", desktop.pairing().invite())) {
            probe.read();
            desktop.pairing().reject();
            assertThat(probe.read().toString()).contains("rejected");
            assertThat(probe.awaitExit()).isEqualTo(1);
        }
    }

    private static void approveAndExpectSuccess(FakeDesktop desktop, InteropProcess probe) {
        assertThat(probe.read().path("verificationCode").asText())
                .isEqualTo(desktop.pairing().awaitClaim().verificationCode());
        desktop.pairing().approve();

        JsonNode verdict = probe.read();
        assertThat(verdict.path("ok").asBoolean()).as("%s", verdict).isTrue();
        assertThat(probe.awaitExit()).isZero();
        assertThat(desktop.traffic().count("agent.agents.list")).isPositive();
        desktop.traffic().assertClean();
    }
}
