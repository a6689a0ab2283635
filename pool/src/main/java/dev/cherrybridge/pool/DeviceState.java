package dev.cherrybridge.pool;

import java.util.Locale;

/** Where the connection to a device stands. */
public enum DeviceState {
    /** An attempt is under way. */
    CONNECTING,
    /** The handshake and the authentication are done. */
    CONNECTED,
    /** Not yet dialled, lost, unreachable or revoked. */
    OFFLINE,
    /** Switched off by the owner; there is no socket. */
    DISABLED,
    /** Every address answers with an identity other than the pinned one. Pair again, or correct its hosts. */
    IDENTITY_MISMATCH;

    /** The spelling in tool results and the HTTP API, such as {@code identity-mismatch}. */
    public String text() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
