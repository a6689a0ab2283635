package dev.cherrybridge.suite.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceStore;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.pool.archive.InMemoryDeviceStore;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.tools.client.PageRequest;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** What the pool does with a discovery's hints, whatever carries them. */
@ExtendWith(NettyLeakCheck.class)
class DiscoveryTest {
    private final FakeDesktop desktop = FakeDesktop.builder().autoApprove(true).start();
    private final FakeDesktop impostor = FakeDesktop.start();
    private final Identity identity = Identity.generate();
    private final DeviceStore store = new InMemoryDeviceStore();
    private final List<Endpoint> advertised = new CopyOnWriteArrayList<>();
    private final AtomicInteger searches = new AtomicInteger();
    private Device paired;

    @BeforeEach
    void pair() throws InterruptedException {
        try (CherryBridge bridge = open()) {
            PairingOutcome outcome = bridge.pool()
                    .pair(desktop.pairing().invite(), "test")
                    .outcome()
                    .join();
            paired = ((PairingOutcome.Approved) outcome).device();
            listAgents(bridge);
        }
        assertThat(searches).as("searches while the link was healthy").hasValue(0);
    }

    @AfterEach
    void close() {
        desktop.close();
        impostor.close();
    }

    @Test
    void aDesktopOnAnotherPortIsFoundPastAnImpostorAndItsPortIsStored() throws InterruptedException {
        desktop.restartOn(0);
        advertised.addAll(List.of(impostor.endpoint(), desktop.endpoint()));

        try (CherryBridge bridge = open()) {
            listAgents(bridge);
            assertThat(bridge.pool().diagnostics().connectionsBuilt()).isEqualTo(1);
        }

        assertThat(store.load().get(0).endpoints()).containsExactly(desktop.endpoint());
        assertThat(store.load().get(0).port()).isEqualTo(desktop.endpoint().port());
        assertThat(impostor.traffic().requests()).isEmpty();
    }

    @Test
    void aDesktopWhoseAddressWentToAnotherIsFound() throws InterruptedException {
        moveRecordTo(impostor.endpoint());
        advertised.add(desktop.endpoint());

        try (CherryBridge bridge = open()) {
            listAgents(bridge);
            assertThat(bridge.client().devices().get(0).needsPairing()).isFalse();
        }
        assertThat(store.load().get(0).endpoints()).containsExactly(desktop.endpoint());
    }

    @Test
    void anAddressThatNeverAnswersDoesNotHoldUpTheSearch() throws IOException, InterruptedException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                CherryBridge bridge = open()) {
            moveRecordTo(Endpoint.ws("127.0.0.1", silent.getLocalPort()));
            advertised.add(desktop.endpoint());
            listAgents(bridge);
        }
        assertThat(store.load().get(0).endpoints()).containsExactly(desktop.endpoint());
    }

    @Test
    void anImpostorAloneChangesNothing() {
        moveRecordTo(impostor.endpoint());
        List<Device> before = store.load();
        try (FakeDesktop another = FakeDesktop.start();
                CherryBridge bridge = open()) {
            advertised.add(another.endpoint());
            assertThatThrownBy(() -> listAgents(bridge)).hasMessageContaining("identity-mismatch");
            assertThat(another.traffic().requests()).isEmpty();
        }
        assertThat(store.load()).isEqualTo(before);
    }

    private CherryBridge open() {
        return CherryBridge.builder()
                .identity(identity)
                .deviceStore(store)
                .discovery((device, found) -> {
                    searches.incrementAndGet();
                    advertised.forEach(found);
                    return () -> {};
                })
                .build();
    }

    private void listAgents(CherryBridge bridge) throws InterruptedException {
        assertThat(bridge.desktop(paired.deviceId()).agents(PageRequest.DEFAULT).items())
                .isNotEmpty();
    }

    private void moveRecordTo(Endpoint endpoint) {
        store.update(devices -> List.of(new Device(
                paired.deviceId(),
                "moved",
                List.of(endpoint),
                endpoint.port(),
                paired.identity(),
                paired.grants(),
                true,
                List.of())));
    }
}
