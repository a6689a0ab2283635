package dev.cherrybridge.bridge;

import dev.cherrybridge.protocol.Dialer;
import dev.cherrybridge.transport.NoiseDialer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the dialer at first use, so that listing devices or tools neither reads nor creates a key. Thread-safe. */
final class LazyDialer implements Supplier<Dialer>, AutoCloseable {
    private final Supplier<NoiseDialer> build;
    private @Nullable NoiseDialer dialer;
    private boolean closed;

    LazyDialer(Supplier<NoiseDialer> build) {
        this.build = build;
    }

    @Override
    public synchronized Dialer get() {
        if (dialer == null) {
            dialer = build.get();
            if (closed) {
                dialer.close();
            }
        }
        return dialer;
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (dialer != null) {
            dialer.close();
        }
    }
}
