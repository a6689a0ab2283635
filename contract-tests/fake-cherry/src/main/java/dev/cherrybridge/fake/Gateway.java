package dev.cherrybridge.fake;

import static java.util.Objects.requireNonNull;

import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.NoiseServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/** The loopback port of a desktop. It is opened and shut on the owner; its address can be read on any thread. */
final class Gateway {
    private final Identity identity;
    private final NoiseServer.Builder settings;
    private volatile @Nullable NoiseServer server;

    Gateway(Identity identity, NoiseServer.Builder settings) {
        this.identity = identity;
        this.settings = settings;
    }

    void open(int port, Desktop desktop) {
        int boot = desktop.boot();
        try {
            server = settings.port(port)
                    .start(channel -> desktop.owner.execute(() -> {
                        if (desktop.boot() == boot) {
                            desktop.accept(channel);
                        }
                    }));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void shut() {
        NoiseServer current = server;
        if (current != null) {
            current.close();
        }
    }

    PeerId identity() {
        return identity.peerId();
    }

    /** The address it listens on, or last listened on. */
    Endpoint endpoint() {
        Endpoint bound = requireNonNull(server).endpoint();
        return bound.secure() ? new Endpoint("localhost", bound.port(), true) : bound;
    }
}
