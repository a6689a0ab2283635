package dev.cherrybridge.protocol.agent;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * An agent of a desktop.
 *
 * @param model null if none is set, or if the desktop does not say; {@code json} tells the two apart
 */
public record Agent(
        String agentId,
        String name,
        @Nullable String emoji,
        @Nullable Model model,
        JsonNode json) {
    @Override
    public String toString() {
        return "Agent[" + agentId + "]";
    }
}
