package dev.cherrybridge.tools.client;

import dev.cherrybridge.protocol.tasks.Task;
import org.jspecify.annotations.Nullable;

/**
 * A scheduled task with its prompt. Immutable.
 *
 * @param task its {@code json} also has its timeout, workspace and session reuse
 * @param prompt the verified text; empty when it is unavailable
 * @param promptUnavailable why the text is not here, or null if it is
 */
public record TaskDetails(
        Task task, String prompt, @Nullable String promptUnavailable) {
    @Override
    public String toString() {
        return "TaskDetails[" + task + ", " + prompt.length() + " characters]";
    }
}
