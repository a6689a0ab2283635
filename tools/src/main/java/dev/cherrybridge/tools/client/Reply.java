package dev.cherrybridge.tools.client;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What became of a message. Immutable.
 *
 * @param command the receipt
 * @param answer how the wait ended; null if no run was started, because the receipt is rejected or interrupted
 */
public record Reply(CommandResult command, @Nullable WaitAnswer answer) {
    /** The agent's text, which is partial if the wait timed out, and empty if there is none. */
    public String text() {
        return answer == null ? "" : Objects.requireNonNullElse(answer.text(), "");
    }
}
