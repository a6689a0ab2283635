package dev.cherrybridge.pool.internal;

import dev.cherrybridge.protocol.DialException;
import dev.cherrybridge.protocol.Dialer;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.protocol.RecordChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Addresses in memory, each of which behaves as the test says. An unknown one refuses. For one thread. */
final class StubNetwork implements Dialer {
    /** One TCP connect, and what became of it. */
    final class Dial implements OpenSocket {
        final Endpoint endpoint;
        final long at = clock.millis();
        final CompletableFuture<OpenSocket> connected = new CompletableFuture<>();
        final CompletableFuture<RecordChannel> upgraded = new CompletableFuture<>();
        private Runnable onHandshake = () -> {};
        private StubDesktop.Channel channel;
        private boolean upgrading;
        private boolean closed;

        Dial(Endpoint endpoint) {
            this.endpoint = endpoint;
        }

        @Override
        public CompletableFuture<RecordChannel> handshake(PeerId pin) {
            upgrading = true;
            peakUpgraded = Math.max(
                    peakUpgraded,
                    dials.stream()
                            .filter(dial -> dial.upgrading && dial.isOpen())
                            .count());
            onHandshake.run();
            return upgraded;
        }

        @Override
        public void close() {
            closed = true;
            if (channel != null) {
                channel.close();
            }
        }

        void shakeHandsWith(StubDesktop desktop) {
            channel = desktop.accept();
            upgraded.complete(channel);
        }

        boolean isOpen() {
            if (channel != null) {
                return channel.isOpen();
            }
            return !closed && !connected.isCompletedExceptionally() && !upgraded.isCompletedExceptionally();
        }

        private void accept(Runnable handshake) {
            onHandshake = handshake;
            connected.complete(this);
        }
    }

    final List<Dial> dials = new ArrayList<>();
    long peakUpgraded;

    private final TestClock clock;
    private final Map<String, Consumer<Dial>> hosts = new HashMap<>();

    StubNetwork(TestClock clock) {
        this.clock = clock;
    }

    @Override
    public CompletableFuture<OpenSocket> connect(Endpoint endpoint) {
        Dial dial = new Dial(endpoint);
        dials.add(dial);
        hosts.getOrDefault(endpoint.host(), failing(DialException.Kind.REFUSED)).accept(dial);
        return dial.connected;
    }

    void serve(String host, StubDesktop desktop) {
        hosts.put(host, dial -> dial.accept(() -> dial.shakeHandsWith(desktop)));
    }

    void dropPackets(String host) {
        hosts.put(host, dial -> {});
    }

    void acceptInSilence(String host) {
        hosts.put(host, dial -> dial.accept(() -> {}));
    }

    void failConnect(String host, DialException.Kind kind) {
        hosts.put(host, failing(kind));
    }

    void failHandshake(String host, DialException.Kind kind) {
        hosts.put(host, dial -> dial.accept(() -> dial.upgraded.completeExceptionally(failure(kind))));
    }

    /** Breaks the port's contract, as an embedder's own dialer might. */
    void throwOnConnect(String host) {
        hosts.put(host, dial -> {
            dial.close();
            throw new IllegalStateException("broken dialer");
        });
    }

    List<Long> times() {
        return dials.stream().map(dial -> dial.at).toList();
    }

    List<String> hostsDialled() {
        return dials.stream().map(dial -> dial.endpoint.host()).toList();
    }

    long openSockets() {
        return dials.stream().filter(Dial::isOpen).count();
    }

    private static Consumer<Dial> failing(DialException.Kind kind) {
        return dial -> dial.connected.completeExceptionally(failure(kind));
    }

    private static DialException failure(DialException.Kind kind) {
        return new DialException(kind, "stubbed", null);
    }
}
