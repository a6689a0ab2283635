package dev.cherrybridge.pool;

import java.time.Duration;

/**
 * Receives a pool's measurements. Calls come one at a time and in order, after the fact, and never on an I/O thread.
 * What a listener throws is ignored, and one that falls 10,000 calls behind misses some; neither affects a connection.
 *
 * <p>{@code method} is a JSON-RPC method name from a fixed set, such as {@code agent.messages.send}. No argument holds
 * a secret or message text.
 */
public interface MetricsListener {
    /** A link is ready, {@code took} after its dial began. One {@link #onDisconnected} follows. */
    default void onConnected(String deviceId, Duration took) {}

    /** An attempt on all of a device's addresses gave no usable link. */
    default void onConnectFailed(String deviceId, ConnectFailure failure, Duration took) {}

    /** A link has ended, whichever side ended it. */
    default void onDisconnected(String deviceId, Duration lasted) {}

    /** A request is being sent after it had to wait for a permit or an in-flight slot. */
    default void onBudgetWait(String deviceId, String method, Duration waited) {}

    /**
     * A request has ended: one call each time that it was sent, pings and acknowledgements included.
     *
     * @param took the time since it was sent, or zero for {@link Outcome#NOT_SENT}
     */
    default void onRequest(String deviceId, String method, Outcome outcome, Duration took) {}

    /** A read that ended in {@code cause} will be sent once more. A command never is. */
    default void onRetry(String deviceId, String method, Outcome cause) {}

    /** Why an attempt to connect failed. */
    enum ConnectFailure {
        /** No address finished the pinned handshake. */
        UNREACHABLE,
        /** Every address answered with another identity. */
        IDENTITY_MISMATCH,
        /** The desktop no longer grants this client its agents. */
        REVOKED,
        /** The right desktop answered, but hello or the authentication failed otherwise. */
        GREETING_FAILED
    }

    /** How a request ended. */
    enum Outcome {
        /** With a result. A command's receipt counts as one, whatever it says. */
        ANSWERED,
        /** With the error {@code RATE_LIMITED}. */
        RATE_LIMITED,
        /** With any other error. */
        REFUSED,
        /** With a result of the wrong shape. */
        BAD_REPLY,
        /** With no answer in 60 seconds. */
        TIMED_OUT,
        /** The link ended before the answer. */
        LINK_LOST,
        /** It got no link or no turn, and never left this process. */
        NOT_SENT
    }
}
