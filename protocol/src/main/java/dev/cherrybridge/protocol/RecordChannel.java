package dev.cherrybridge.protocol;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** An authenticated, encrypted, ordered stream of opaque records in both directions. Thread-safe; nothing blocks. */
public interface RecordChannel extends AutoCloseable {
    /** The identity that the peer proved. */
    PeerId peer();

    /**
     * Starts delivery; call it once. Nothing is lost before the call. The listener runs on {@code executor}, one call
     * at a time and in order. While it is behind, the channel stops reading, so that the peer is slowed down.
     */
    void listen(Executor executor, Listener listener);

    /**
     * Sends one record and takes ownership of the array. Records sent from one thread keep their order. The future
     * completes, possibly on an I/O thread, once the socket took the bytes. It fails after a close, for a record that
     * is empty or over the size limit, and when the bounded send buffer is full.
     */
    CompletableFuture<Void> send(byte[] record);

    /**
     * Closes with a WebSocket close code, after the records already sent. The reason travels unencrypted. Repeatable.
     */
    void close(int code, String reason);

    /** Closes in order, with code 1000. */
    @Override
    default void close() {
        close(1000, "");
    }

    /** Receives what a channel reads. */
    interface Listener {
        /** One whole record. The listener owns the array. Throwing closes the channel with code 1011. */
        void onRecord(byte[] record);

        /**
         * The last call, made exactly once, whichever side closed.
         *
         * @param code the WebSocket close code, or 1006 if there was none. Anyone on the path can forge it
         * @param reason a short text for diagnostics
         */
        void onClosed(int code, String reason);
    }
}
