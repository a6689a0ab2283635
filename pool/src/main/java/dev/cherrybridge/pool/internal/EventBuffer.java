package dev.cherrybridge.pool.internal;

import dev.cherrybridge.protocol.events.Cursor;
import dev.cherrybridge.protocol.events.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** The latest events of one session, with no gap between them. Not thread-safe. */
final class EventBuffer {
    private record Batch(List<Event> events, int bytes) {}

    private final long maxBytes;
    private final Deque<Batch> batches = new ArrayDeque<>();
    private long bytes;
    private Cursor head;
    // The oldest cursor that is served. Once events were dropped it is that of the first one still held.
    private Cursor oldest;

    EventBuffer(long maxBytes, Cursor start) {
        this.maxBytes = maxBytes;
        this.head = start;
        this.oldest = start;
    }

    /** Adds the events up to {@code cursor}, and says whether older ones had to go. */
    boolean add(List<Event> events, int size, Cursor cursor) {
        if (events.isEmpty()) {
            return false;
        }
        batches.add(new Batch(events, size));
        bytes += size;
        head = cursor;
        boolean dropped = false;
        while (bytes > maxBytes && batches.size() > 1) {
            bytes -= batches.remove().bytes();
            dropped = true;
        }
        if (dropped) {
            oldest = new Cursor(
                    head.sessionId(),
                    head.streamEpoch(),
                    batches.element().events().get(0).seq());
        }
        return dropped;
    }

    Cursor head() {
        return head;
    }

    Cursor oldest() {
        return oldest;
    }

    boolean serves(Cursor cursor) {
        return cursor.sessionId().equals(head.sessionId())
                && cursor.streamEpoch().equals(head.streamEpoch())
                && !oldest.seq().isAbove(cursor.seq())
                && !cursor.seq().isAbove(head.seq());
    }

    List<Event> all() {
        return batches.stream().flatMap(batch -> batch.events().stream()).toList();
    }

    List<Event> after(Cursor cursor) {
        return all().stream().filter(event -> event.seq().isAbove(cursor.seq())).toList();
    }

    Optional<Event> last() {
        return Optional.ofNullable(batches.peekLast())
                .map(batch -> batch.events().get(batch.events().size() - 1));
    }
}
