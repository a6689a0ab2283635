package dev.cherrybridge.tools;

import java.nio.file.Path;

/** On whose behalf tools are listed or called; the scope decides by it. Immutable. */
public sealed interface Caller {
    /** The person who owns the profile, or the embedding program itself. The scope does not apply. */
    record Owner() implements Caller {}

    /** An agent session that works in a directory. Its workspace is looked up anew for each request. */
    record InDirectory(Path directory) implements Caller {}

    /** An agent session that the host knows to belong to a registered workspace. */
    record InWorkspace(String workspaceId) implements Caller {}

    /** An agent session with no workspace. Only the global scope gives it the tools. */
    record Unplaced() implements Caller {}
}
