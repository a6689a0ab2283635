package dev.cherrybridge.tools.client;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.protocol.events.Cursor;
import dev.cherrybridge.protocol.events.Event;
import dev.cherrybridge.protocol.internal.Json;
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

    /** A cursor in the shape that the tools use. */
    public static ObjectNode toJson(Cursor cursor) {
        return Json.object()
                .put("sessionId", cursor.sessionId())
                .put("streamEpoch", cursor.streamEpoch())
                .put("seq", cursor.seq().toString());
    }
}
