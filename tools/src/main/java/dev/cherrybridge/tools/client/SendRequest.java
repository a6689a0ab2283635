package dev.cherrybridge.tools.client;

import dev.cherrybridge.tools.CherryException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A message to an agent. Immutable; each {@code with} method returns a copy. */
public final class SendRequest {
    private final String sessionId;
    private final String text;
    private final @Nullable String commandId;

    private SendRequest(String sessionId, String text, @Nullable String commandId) {
        this.sessionId = sessionId;
        this.text = text;
        this.commandId = commandId;
    }

    /** A message of up to 32,768 characters, under a fresh command id. */
    public static SendRequest of(String sessionId, String text) {
        return new SendRequest(sessionId, text, null);
    }

    /**
     * Refuses, without sending anything, text that no session would take.
     *
     * @throws CherryException {@code text-empty} or {@code text-too-long}
     */
    public static void check(String text) {
        Sending.check(of(new UUID(0, 0).toString(), text));
    }

    /** Sends it under the caller's id. However often that is repeated, from whichever process, there is one run. */
    public SendRequest withCommandId(@Nullable String id) {
        return new SendRequest(sessionId, text, id);
    }

    String sessionId() {
        return sessionId;
    }

    String text() {
        return text;
    }

    @Nullable
    String commandId() {
        return commandId;
    }
}
