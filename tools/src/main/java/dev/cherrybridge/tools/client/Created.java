package dev.cherrybridge.tools.client;

import dev.cherrybridge.protocol.agent.Session;
import org.jspecify.annotations.Nullable;

/**
 * What became of a request for a new session. Immutable.
 *
 * @param command the receipt, which names the session unless it was rejected
 * @param session the new session, or null if there is none or it could not be read back
 */
public record Created(CommandResult command, @Nullable Session session) {}
