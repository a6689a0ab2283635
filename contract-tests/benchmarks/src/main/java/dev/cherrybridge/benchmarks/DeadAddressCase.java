package dev.cherrybridge.benchmarks;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.pool.DeviceState;
import dev.cherrybridge.protocol.Endpoint;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;

/** Connecting when the first address takes the TCP connection and then says nothing. */
final class DeadAddressCase implements Case {
    @Override
    public String name() {
        return "dead-address";
    }

    @Override
    public String description() {
        return "Connecting when the first address, a loopback listener, never answers.";
    }

    @Override
    public String unit() {
        return "ms";
    }

    @Override
    public List<Contender> prepare(Run run) throws IOException {
        PairedDesktop paired = new PairedDesktop(run);
        ServerSocket silent = run.own(new ServerSocket(0, 100, InetAddress.getLoopbackAddress()));
        Endpoint live = paired.desktop.endpoint();
        List<Endpoint> deadFirst = List.of(Endpoint.ws("localhost", silent.getLocalPort()), live);
        return List.of(
                new Contender(paired.ours.label(), () -> connect(paired, paired.ours, deadFirst)),
                new Contender(
                        paired.ours.label() + ", live address first",
                        () -> connect(paired, paired.ours, List.of(live))),
                new Contender(paired.plugin.label(), () -> connect(paired, paired.plugin, deadFirst)));
    }

    private static Sample connect(PairedDesktop paired, PairedDesktop.Client client, List<Endpoint> addresses)
            throws Exception {
        try (CherryBridge bridge = paired.open(client, addresses)) {
            Sample sample = Sample.millisOf(
                    1, () -> bridge.pool().connectAll(Duration.ofSeconds(30)).join());
            PairedDesktop.require(
                    bridge.pool().devices().get(0).state() == DeviceState.CONNECTED, "It did not connect");
            return sample;
        }
    }
}
