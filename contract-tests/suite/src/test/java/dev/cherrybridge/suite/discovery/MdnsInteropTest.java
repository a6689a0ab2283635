package dev.cherrybridge.suite.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceState;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.pool.archive.FileDeviceStore;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.suite.interop.InteropDesktop;
import dev.cherrybridge.tools.client.PageRequest;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import javax.jmdns.JmDNS;
import javax.jmdns.ServiceInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** Real mDNS, on loopback alone, around the independent desktop. */
@Tag("interop")
@ExtendWith(NettyLeakCheck.class)
class MdnsInteropTest {
    private static final String SERVICE = "_cherry-remote._tcp.local.";

    @Test
    void aDesktopThatRestartsOnAnotherPortIsFoundAndAnImpostorIgnored(@TempDir Path directory) throws Exception {
        InteropDesktop.Options sameDesktop =
                InteropDesktop.options().autoApprove().stateDir(directory.resolve("desktop"));
        CherryBridge.Builder profile =
                CherryBridge.builder().dataDir(directory.resolve("bridge")).discovery(true);
        Device paired;
        try (InteropDesktop before = sameDesktop.start();
                CherryBridge bridge = profile.build()) {
            PairingOutcome outcome =
                    bridge.pool().pair(before.pairing(), "test").outcome().join();
            paired = ((PairingOutcome.Approved) outcome).device();
        }

        try (InteropDesktop moved = sameDesktop.start();
                InteropDesktop impostor = InteropDesktop.options().start();
                JmDNS responder = JmDNS.create(InetAddress.getLoopbackAddress(), "desktop")) {
            assertThat(moved.port()).isNotEqualTo(paired.port());
            advertise(responder, "cherry-impostor", impostor.port(), paired.identity());
            advertise(responder, "cherry-genuine", moved.port(), paired.identity());

            try (CherryBridge bridge = profile.build()) {
                CountDownLatch connected = new CountDownLatch(1);
                bridge.pool().onStateChange(status -> {
                    if (status.state() == DeviceState.CONNECTED) {
                        connected.countDown();
                    }
                });
                bridge.pool().connectAll(Duration.ZERO);
                assertThat(connected.await(1, TimeUnit.MINUTES)).isTrue();
                assertThat(bridge.desktop(paired.deviceId())
                                .agents(PageRequest.DEFAULT)
                                .items())
                        .hasSize(2);
            }

            assertThat(FileDeviceStore.open(directory.resolve("bridge"))
                            .load()
                            .get(0)
                            .endpoints())
                    .containsExactly(moved.endpoint());
            assertThat(moved.stats().path("requests").has("pairing.claim")).isFalse();
            assertThat(impostor.stats().get("requests")).isEmpty();
        }
    }

    private static void advertise(JmDNS responder, String name, int port, PeerId identity) throws IOException {
        responder.registerService(
                ServiceInfo.create(SERVICE, name, port, 0, 0, Map.of("v", "1", "identity", identity.text())));
    }
}
