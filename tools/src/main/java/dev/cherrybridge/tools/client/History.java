package dev.cherrybridge.tools.client;

import dev.cherrybridge.protocol.agent.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A session's stored messages. Immutable.
 *
 * @param session the session as it was read
 * @param messages newest first
 * @param truncation null unless older messages were left out
 */
public record History(
        Session session,
        List<HistoryMessage> messages,
        @Nullable Truncation truncation) {
    /** Copies the list. */
    public History {
        messages = List.copyOf(messages);
    }
}
