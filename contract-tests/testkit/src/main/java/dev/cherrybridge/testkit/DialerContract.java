package dev.cherrybridge.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cherrybridge.protocol.DialException;
import dev.cherrybridge.protocol.Dialer;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.protocol.RecordChannel;
import dev.cherrybridge.transport.AcceptedChannel;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.NoiseServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** What every {@link Dialer} and its channels must do, against a Noise server on loopback. */
public abstract class DialerContract {
    private static final int PATIENCE_SECONDS = 30;

    private final Identity identity = Identity.generate();
    private final BlockingQueue<AcceptedChannel> accepted = new LinkedBlockingQueue<>();

    /** For subclasses. */
    protected DialerContract() {}

    /** Returns a dialer that proves {@code identity}. Called once a test; the subclass closes it afterwards. */
    protected abstract Dialer newDialer(Identity identity) throws Exception;

    @Test
    final void bothSidesProveTheirIdentityAndRecordsKeepTheirOrder() throws Exception {
        try (NoiseServer server = listen();
                RecordChannel channel = dial(server, server.peerId())) {
            AcceptedChannel far = take(accepted);
            Heard ours = new Heard();
            Heard theirs = Heard.on(far);
            List<String> records = List.of("first", "x".repeat(65_536), "last");

            for (String record : records) {
                await(channel.send(record.getBytes(UTF_8)));
                await(far.send(record.getBytes(UTF_8)));
            }
            // Late on purpose: nothing may be lost before this call.
            channel.listen(Runnable::run, ours);

            assertEquals(server.peerId(), channel.peer());
            assertEquals(identity.peerId(), far.peer());
            for (String record : records) {
                assertEquals(record, take(theirs.calls));
                assertEquals(record, take(ours.calls));
            }
        }
    }

    @Test
    final void aPeerOtherThanThePinnedOneGetsNoChannel() throws Exception {
        try (NoiseServer server = listen()) {
            assertEquals(
                    DialException.Kind.WRONG_IDENTITY,
                    failureOf(() -> dial(server, Identity.generate().peerId())));
            assertEquals(List.of(), List.copyOf(accepted));
        }
    }

    @Test
    final void aClosedPortFailsTheFutureAsRefused() throws Exception {
        Endpoint closed;
        try (NoiseServer server = listen()) {
            closed = server.endpoint();
        }
        CompletableFuture<Dialer.OpenSocket> connecting = newDialer(identity).connect(closed);

        assertEquals(DialException.Kind.REFUSED, failureOf(() -> await(connecting)));
    }

    @Test
    final void connectingSaysNothingSoThatALosingSocketTakesNoSlot() throws Exception {
        try (ServerSocket port = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Endpoint endpoint = Endpoint.ws(port.getInetAddress().getHostAddress(), port.getLocalPort());
            Dialer.OpenSocket socket = await(newDialer(identity).connect(endpoint));
            try (Socket far = port.accept()) {
                far.setSoTimeout(PATIENCE_SECONDS * 1000);
                socket.close();
                assertEquals(-1, far.getInputStream().read());
            }
        }
    }

    @Test
    final void thePeersCloseCodeComesAfterItsLastRecord() throws Exception {
        try (NoiseServer server = listen();
                RecordChannel channel = dial(server, server.peerId())) {
            Heard ours = Heard.on(channel);
            AcceptedChannel far = take(accepted);

            far.send("last".getBytes(UTF_8));
            far.close(1008, "");

            assertEquals("last", take(ours.calls));
            assertEquals("closed 1008", take(ours.calls));
            assertThrows(ExecutionException.class, () -> await(channel.send(new byte[1])));
        }
    }

    @Test
    final void aDroppedConnectionIsCode1006() throws Exception {
        try (NoiseServer server = listen();
                RecordChannel channel = dial(server, server.peerId())) {
            Heard ours = Heard.on(channel);

            take(accepted).abort();

            assertEquals("closed 1006", take(ours.calls));
        }
    }

    @Test
    final void ourOwnCloseReachesBothListeners() throws Exception {
        try (NoiseServer server = listen();
                RecordChannel channel = dial(server, server.peerId())) {
            Heard ours = Heard.on(channel);
            Heard theirs = Heard.on(take(accepted));

            channel.close();

            assertEquals("closed 1000", take(theirs.calls));
            assertEquals("closed 1000", take(ours.calls));
        }
    }

    private NoiseServer listen() throws IOException {
        return NoiseServer.builder(Identity.generate()).admitAnyone().start(accepted::add);
    }

    private RecordChannel dial(NoiseServer server, PeerId pin) throws Exception {
        return await(await(newDialer(identity).connect(server.endpoint())).handshake(pin));
    }

    private static DialException.Kind failureOf(Executable attempt) {
        return assertInstanceOf(
                        DialException.class,
                        assertThrows(ExecutionException.class, attempt).getCause())
                .kind();
    }

    private static <T> T await(CompletableFuture<T> future) throws Exception {
        return future.get(PATIENCE_SECONDS, SECONDS);
    }

    private static <T> T take(BlockingQueue<T> queue) throws InterruptedException {
        return requireNonNull(queue.poll(PATIENCE_SECONDS, SECONDS), "Nothing arrived in time");
    }

    private static final class Heard implements RecordChannel.Listener {
        final BlockingQueue<String> calls = new LinkedBlockingQueue<>();

        static Heard on(RecordChannel channel) {
            Heard heard = new Heard();
            channel.listen(Runnable::run, heard);
            return heard;
        }

        @Override
        public void onRecord(byte[] record) {
            calls.add(new String(record, UTF_8));
        }

        @Override
        public void onClosed(int code, String reason) {
            calls.add("closed " + code);
        }
    }
}
