package dev.cherrybridge.scope;

import java.nio.file.Path;
import java.util.Objects;

/** On whose behalf tools are listed or called; the scope decides by it. Immutable. */
public sealed interface Caller {
    /** The person who owns the profile, or the embedding program itself. The scope does not apply. */
    record Owner() implements Caller {}

    /**
     * An agent that is known by its working directory. Its workspace is looked up anew for each request.
     *
     * @param directory where it works; a relative path is in no workspace
     * @param agentId names it in {@link ScopeStatus#pathUnmatched()}, which people see: never pass a secret
     */
    record InDirectory(Path directory, String agentId) implements Caller {
        /** Refuses a null. */
        public InDirectory {
            Objects.requireNonNull(directory, "directory");
            Objects.requireNonNull(agentId, "agentId");
        }

        /** An agent that is named after its directory. */
        public InDirectory(Path directory) {
            this(directory, directory.toString());
        }
    }

    /**
     * An agent that the host lists under a workspace.
     *
     * @param workspaceId the {@link Workspace#id()}
     */
    record InWorkspace(String workspaceId) implements Caller {}

    /** An agent with no workspace. Only the global scope gives it the tools. */
    record Unplaced() implements Caller {}
}
