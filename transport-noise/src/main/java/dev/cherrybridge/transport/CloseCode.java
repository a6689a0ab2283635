package dev.cherrybridge.transport;

/** The WebSocket close codes that this module uses. */
final class CloseCode {
    static final int NORMAL = 1000;
    static final int GOING_AWAY = 1001;
    /** Never on the wire: it stands for a connection that ended without a code. */
    static final int NONE = 1006;

    static final int POLICY = 1008;
    static final int FAILED = 1011;
    static final int BUSY = 1013;

    private CloseCode() {}
}
