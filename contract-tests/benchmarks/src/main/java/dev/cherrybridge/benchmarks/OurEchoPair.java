package dev.cherrybridge.benchmarks;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cherrybridge.protocol.RecordChannel;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.Listeners;
import dev.cherrybridge.transport.NoiseDialer;
import dev.cherrybridge.transport.NoiseServer;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;

/** Our server and client in this JVM, over loopback. Each listener runs on a thread of its own, as a user's would. */
final class OurEchoPair {
    private static final int PATIENCE_SECONDS = 120;

    private final NoiseServer server;
    private final NoiseDialer dialer;
    private final ExecutorService clientThread = Executors.newSingleThreadExecutor();

    OurEchoPair(Run run) throws IOException {
        ExecutorService serverThread = Executors.newSingleThreadExecutor();
        run.own(serverThread::shutdown);
        run.own(clientThread::shutdown);
        server = run.own(NoiseServer.builder(Identity.generate())
                .admitAnyone()
                .start(peer -> peer.listen(serverThread, Listeners.of(peer::send))));
        dialer = run.own(NoiseDialer.builder(Identity.generate()).build());
    }

    RecordChannel connect() throws Exception {
        return dialer.dial(server.endpoint(), server.peerId()).get();
    }

    /** Echoes numbered records with {@code window} of them in flight, and checks each. Once for a channel. */
    void echo(RecordChannel channel, int records, int bytes, int window) throws Exception {
        Echoes echoes = new Echoes(channel, records, bytes);
        clientThread.execute(() -> {
            channel.listen(clientThread, echoes);
            IntStream.range(0, window).forEach(slot -> echoes.sendNext());
        });
        echoes.done.get(PATIENCE_SECONDS, SECONDS);
    }

    private static final class Echoes implements RecordChannel.Listener {
        final CompletableFuture<Void> done = new CompletableFuture<>();
        private final RecordChannel channel;
        private final int records;
        private final byte[] template;
        private int sent;
        private int received;

        Echoes(RecordChannel channel, int records, int bytes) {
            this.channel = channel;
            this.records = records;
            this.template = "x".repeat(bytes).getBytes(US_ASCII);
        }

        void sendNext() {
            if (sent < records) {
                channel.send(numbered(sent++).clone());
            }
        }

        private byte[] numbered(int serial) {
            return ByteBuffer.wrap(template).putInt(serial).array();
        }

        @Override
        public void onRecord(byte[] record) {
            if (!Arrays.equals(record, numbered(received))) {
                done.completeExceptionally(new IOException("Record " + received + " came back changed"));
            } else if (++received == records) {
                done.complete(null);
            }
            sendNext();
        }

        @Override
        public void onClosed(int code, String reason) {
            done.completeExceptionally(new IOException("Closed with " + code + " " + reason));
        }
    }
}
