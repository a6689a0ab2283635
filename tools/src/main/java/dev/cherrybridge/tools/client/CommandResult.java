package dev.cherrybridge.tools.client;

import dev.cherrybridge.protocol.agent.Receipt;

/**
 * What became of a command. Immutable.
 *
 * @param commandId the id to retry it with. The receipt has another if a stale revision made a second attempt necessary
 * @param receipt the desktop's record; a rejection is no exception
 * @param replayed whether the receipt is from an earlier call under this id, so that this call ran nothing
 */
public record CommandResult(String commandId, Receipt receipt, boolean replayed) {}
