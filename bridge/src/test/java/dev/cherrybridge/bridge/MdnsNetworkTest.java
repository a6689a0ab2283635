package dev.cherrybridge.bridge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.pool.Device;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.transport.Identity;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import javax.jmdns.JmDNS;
import javax.jmdns.ServiceInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Sends multicast on a real interface, so it runs only in the network namespace that its CI step makes. */
@EnabledIfEnvironmentVariable(named = MdnsNetworkTest.ADDRESS, matches = ".+")
class MdnsNetworkTest {
    static final String ADDRESS = "CHERRY_NAMESPACE_ADDRESS";

    private final String host = System.getenv(ADDRESS);
    private final PeerId identity = Identity.generate().peerId();

    @Test
    void onlyItsOwnIdentityInAKnownVersionIsFoundAndOnlyForADeviceOnTheNetwork() throws Exception {
        BlockingQueue<Endpoint> found = new LinkedBlockingQueue<>();
        List<Endpoint> foundForLoopback = new CopyOnWriteArrayList<>();
        try (JmDNS responder = JmDNS.create(InetAddress.getByName(host), "desktop");
                MdnsDiscovery discovery = new MdnsDiscovery()) {
            responder.registerService(service(1001, "2", identity));
            responder.registerService(service(1002, "1", Identity.generate().peerId()));
            responder.registerService(service(1003, "1", identity));

            Endpoint first = null;
            for (int round = 0; first == null && round < 10; round++) {
                discovery.search(deviceAt("127.0.0.1"), foundForLoopback::add);
                discovery.search(deviceAt("192.0.2.10"), found::add);
                first = found.poll(6, TimeUnit.SECONDS);
            }
            assertThat(first).isEqualTo(Endpoint.ws(host, 1003));
        }
        assertThat(found).isEmpty();
        assertThat(foundForLoopback).isEmpty();
    }

    private Device deviceAt(String known) {
        return new Device("id", "name", List.of(Endpoint.ws(known, 1)), 1, identity, List.of("agent"), true, List.of());
    }

    private static ServiceInfo service(int port, String version, PeerId claimed) {
        return ServiceInfo.create(
                "_cherry-remote._tcp.local.",
                "cherry-" + port,
                port,
                0,
                0,
                Map.of("v", version, "identity", claimed.text()));
    }
}
