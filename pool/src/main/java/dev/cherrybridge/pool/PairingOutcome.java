package dev.cherrybridge.pool;

import java.util.Locale;

/** How a pairing ended. Immutable. */
public sealed interface PairingOutcome {
    /** The desktop's user approved, and the device is stored and connected. */
    record Approved(Device device) implements PairingOutcome {}

    /** Nothing was stored. The message names the cause and the remedy, and holds no secret. */
    record Failed(Reason reason, String message) implements PairingOutcome {}

    /** Why a pairing failed. */
    enum Reason {
        /** The user declined, the claim was refused, or agent access was not granted. */
        REJECTED,
        /** The invitation's two minutes passed. */
        EXPIRED,
        /** The text is no usable pairing payload. The invitation is not used up. */
        INVALID_PAYLOAD,
        /** No address worked, or there is no common protocol version. */
        UNREACHABLE,
        /** The device archive is damaged, so the device cannot be stored. */
        ARCHIVE_QUARANTINED,
        /** Anything else, such as an unreadable identity or a shutdown. */
        PAIRING_FAILED;

        /** The spelling in tool results and the HTTP API, such as {@code invalid-payload}. */
        public String text() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
