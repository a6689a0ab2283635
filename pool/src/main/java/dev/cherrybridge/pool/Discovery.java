package dev.cherrybridge.pool;

import dev.cherrybridge.protocol.Endpoint;
import java.util.function.Consumer;

/**
 * Looks for a paired desktop whose addresses do not answer. What it finds is only a hint: an address counts once the
 * pinned identity has shaken hands there. Implementations are thread-safe, and no method blocks.
 */
public interface Discovery {
    /**
     * Starts a search of a few seconds.
     *
     * @param found told of each address that claims the device's identity, on any thread; it does not block
     */
    Search search(Device device, Consumer<Endpoint> found);

    /** A search that may still be running. */
    interface Search extends AutoCloseable {
        /** Ends it early. Repeatable. */
        @Override
        void close();
    }
}
