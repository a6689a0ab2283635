package dev.cherrybridge.mesh;

import java.io.IOException;
import java.time.Instant;

/**
 * Remembers which messages were delivered. Implementations are thread-safe.
 *
 * <p>An id with a {@link SeenId#keepUntil} is never dropped before it. Ids without one are bounded by count, apart from the
 * others, and the oldest goes first. {@code SeenIdsContract} in the testkit checks an implementation.
 */
public interface SeenIds {
    /** The answer to {@link #reserve}. */
    enum Claim {
        /** The id is new. The caller must follow with {@link #keep} or {@link #release}. */
        RESERVED,
        /** It was delivered. It is now also remembered for as long as this repeat asks. */
        DUPLICATE,
        /** Another delivery holds it, and its outcome is not known. */
        IN_FLIGHT,
        /** There is no room without forgetting an id that could still be replayed. */
        FULL
    }

    /** Returns a store that lasts as long as the process, with room for {@code capacity} ids of each kind. */
    static SeenIds inMemory(int capacity) {
        return new MemorySeenIds(capacity);
    }

    /** Claims {@code id} atomically. Ids whose time ended before {@code now} make way when room is needed. */
    Claim reserve(SeenId id, Instant now) throws IOException;

    /** Records that the reserved message was delivered. */
    void keep(SeenId id) throws IOException;

    /** Forgets the reservation of a message that was not delivered, so that a retry can be. */
    void release(SeenId id) throws IOException;
}
