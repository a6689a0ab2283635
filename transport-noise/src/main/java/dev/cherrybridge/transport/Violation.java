package dev.cherrybridge.transport;

import dev.cherrybridge.protocol.PeerId;

/** The peer broke the protocol. The message is sent as the close reason, so it never quotes the peer's bytes. */
class Violation extends Exception {
    final int closeCode;
    final String reason;

    Violation(String reason) {
        this(CloseCode.POLICY, reason);
    }

    Violation(int closeCode, String reason) {
        super(reason);
        this.closeCode = closeCode;
        this.reason = reason;
    }

    /** The peer proved an identity, but not the pinned one. The close reason keeps quiet about both. */
    static final class WrongIdentity extends Violation {
        final PeerId presented;

        WrongIdentity(PeerId presented) {
            super("Handshake refused");
            this.presented = presented;
        }
    }
}
