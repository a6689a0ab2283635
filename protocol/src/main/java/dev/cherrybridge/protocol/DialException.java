package dev.cherrybridge.protocol;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Why one address gave no channel. */
public final class DialException extends IOException {
    /** How far the attempt got. */
    public enum Kind {
        /** The name did not resolve. */
        UNKNOWN_HOST,
        /** The network has no route to the host. */
        NO_ROUTE,
        /** The host refused the TCP connection. */
        REFUSED,
        /** The connect or the handshake got no answer in time. */
        TIMEOUT,
        /** TLS failed, as with an untrusted certificate. */
        TLS,
        /** The peer did not accept the WebSocket upgrade. */
        WEBSOCKET,
        /** The peer has too many connections (close code 1013); a later attempt can work. */
        BUSY,
        /** The prelude or the Noise handshake failed. */
        CHANNEL,
        /** The peer proved an identity other than the pinned one. */
        WRONG_IDENTITY
    }

    private final Kind kind;

    /** The message must hold no key and no raw pin. */
    public DialException(Kind kind, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
    }

    /** How far the attempt got. */
    public Kind kind() {
        return kind;
    }
}
