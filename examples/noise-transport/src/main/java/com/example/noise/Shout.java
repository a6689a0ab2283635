package com.example.noise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.ForkJoinPool.commonPool;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.protocol.RecordChannel;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.Listeners;
import dev.cherrybridge.transport.NoiseDialer;
import dev.cherrybridge.transport.NoiseServer;
import java.io.IOException;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;

/** A service that answers in capitals, and its client. Each side knows the other by its key alone. */
public final class Shout {
    private Shout() {}

    public static void main(String[] args) throws Exception {
        Identity client = Identity.generate();
        try (NoiseServer server = serve(Identity.generate(), client.peerId());
                NoiseDialer dialer = NoiseDialer.builder(client).build()) {
            System.out.println(ask(dialer, server.endpoint(), server.peerId(), "hello over noise"));
        }
    }

    /** Listens on a free loopback port, for one client. */
    static NoiseServer serve(Identity identity, PeerId client) throws IOException {
        return NoiseServer.builder(identity)
                .admit(client::equals)
                .start(channel -> channel.listen(commonPool(), Listeners.of(record -> channel.send(shout(record)))));
    }

    /** Sends nothing unless the server proves that it is {@code pin}. */
    static String ask(NoiseDialer dialer, Endpoint server, PeerId pin, String text)
            throws InterruptedException, ExecutionException, TimeoutException {
        try (RecordChannel channel = dialer.dial(server, pin).get()) {
            CompletableFuture<byte[]> answer = new CompletableFuture<>();
            channel.listen(
                    commonPool(),
                    Listeners.of(
                            answer::complete,
                            (code, reason) -> answer.completeExceptionally(new IOException("Closed with " + code))));
            channel.send(text.getBytes(UTF_8)).get();
            return new String(answer.get(10, SECONDS), UTF_8);
        }
    }

    private static byte[] shout(byte[] record) {
        return new String(record, UTF_8).toUpperCase(Locale.ROOT).getBytes(UTF_8);
    }
}
