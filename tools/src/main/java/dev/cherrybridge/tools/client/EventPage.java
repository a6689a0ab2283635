package dev.cherrybridge.tools.client;

import dev.cherrybridge.protocol.events.Cursor;
import dev.cherrybridge.protocol.events.Event;
import java.util.List;

/**
 * Buffered events of one session. Immutable.
 *
 * @param events oldest first, with no gap
 * @param nextCursor what to pass next time
 */
public record EventPage(List<Event> events, Cursor nextCursor) {
    /** Copies the list. */
    public EventPage {
        events = List.copyOf(events);
    }
}
