package dev.cherrybridge.tools.client;

import dev.cherrybridge.protocol.agent.Workspace;

/**
 * Where an agent can work. Immutable.
 *
 * @param registered the folders that are registered on the desktop
 * @param systemWorkspace whether a session can also be created in none of them
 */
public record Workspaces(Listing<Workspace> registered, boolean systemWorkspace) {}
