package dev.cherrybridge.tools.client;

import dev.cherrybridge.protocol.agent.Receipt;
import java.util.List;

/**
 * What became of a command. Immutable.
 *
 * @param commandId the id to retry it with. The receipt has another if a stale revision made a second attempt necessary
 * @param receipt the desktop's record; a rejection is no exception
 * @param replayed whether the receipt is from an earlier call under this id, so that this call ran nothing
 * @param attachments the files of a message; none if it was rejected, or if another process uploaded them
 */
public record CommandResult(String commandId, Receipt receipt, boolean replayed, List<Uploaded> attachments) {
    /** Copies the list. */
    public CommandResult {
        attachments = List.copyOf(attachments);
    }
}
