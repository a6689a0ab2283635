package dev.cherrybridge.protocol;

import java.util.concurrent.CompletableFuture;

/**
 * Opens secure channels under one long-lived identity. Connecting and upgrading are separate steps, because a caller
 * may race many TCP connects while a desktop allows only four upgraded sockets from one address.
 *
 * <p>Thread-safe, and no method blocks. Futures fail with {@link DialException}, and may complete on an I/O thread:
 * what is chained to them must not block. Cancelling a future closes its socket.
 */
public interface Dialer {
    /** Resolves the host and opens a TCP connection, sending nothing. The caller owns the result. */
    CompletableFuture<OpenSocket> connect(Endpoint endpoint);

    /** A TCP connection on which nothing was said yet. Thread-safe. */
    interface OpenSocket extends AutoCloseable {
        /**
         * Runs TLS for {@code wss}, the WebSocket upgrade, the prelude and the Noise handshake. A peer other than
         * {@code pin} is dropped before it learns our identity. Call it once; a failure closes the socket.
         */
        CompletableFuture<RecordChannel> handshake(PeerId pin);

        /** Closes the socket, also during or after the handshake. Repeatable. */
        @Override
        void close();
    }
}
