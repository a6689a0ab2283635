package dev.cherrybridge.pool;

import dev.cherrybridge.protocol.connection.Hello;
import dev.cherrybridge.protocol.events.Cursor;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the pool holds at one moment, with no secret and no message text. Immutable.
 *
 * @param connections one for each device that has been used
 * @param connectionsBuilt how many authenticated links there have been
 * @param recentErrors the last 20, newest first
 */
public record PoolDiagnostics(List<Connection> connections, long connectionsBuilt, List<Problem> recentErrors) {
    /** Copies the lists. */
    public PoolDiagnostics {
        connections = List.copyOf(connections);
        recentErrors = List.copyOf(recentErrors);
    }

    /**
     * One device's connection.
     *
     * @param deviceId the device
     * @param hello what the desktop announced; null unless it is connected
     * @param sessions the sessions that it follows
     */
    public record Connection(String deviceId, @Nullable Hello hello, List<Subscription> sessions) {
        /** Copies the list. */
        public Connection {
            sessions = List.copyOf(sessions);
        }
    }

    /**
     * One followed session.
     *
     * @param sessionId the session
     * @param active whether events are flowing
     * @param cursor the last event applied
     * @param deliveredBytes the size of all batches received
     * @param unackedBytes the size of those that the desktop has not refunded
     * @param acks how many acknowledgements the desktop took
     */
    public record Subscription(
            String sessionId,
            boolean active,
            @Nullable Cursor cursor,
            long deliveredBytes,
            long unackedBytes,
            long acks) {}

    /**
     * One failure.
     *
     * @param at when it happened
     * @param deviceId the device, if it concerns one
     * @param reason {@code CONNECTION_OFFLINE}, {@code IDENTITY_MISMATCH} or {@code ARCHIVE_QUARANTINED}
     * @param message at most 200 characters
     */
    public record Problem(Instant at, @Nullable String deviceId, String reason, String message) {}
}
