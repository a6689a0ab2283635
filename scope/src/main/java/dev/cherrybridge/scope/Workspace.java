package dev.cherrybridge.scope;

import java.nio.file.Path;

/**
 * A directory that is registered with the host. It is not one of a Cherry desktop's workspaces. Immutable.
 *
 * @param id what the scope ticks; it stays the same while the directory is registered
 * @param title a name for people
 * @param path the directory, absolute
 */
public record Workspace(String id, String title, Path path) {}
