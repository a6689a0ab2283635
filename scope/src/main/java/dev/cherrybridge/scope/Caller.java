package dev.cherrybridge.scope;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A session of the host that wants the tools. Immutable.
 *
 * @param id names the session in {@link ScopeStatus#pathUnmatched()}, which people see: never pass a secret
 * @param workspaceId the workspace that the host lists the session under; it wins over the directory
 * @param directory the session's working directory
 */
public record Caller(
        String id, @Nullable String workspaceId, @Nullable Path directory) {
    /** A session that the host lists under a workspace. */
    public static Caller inWorkspace(String workspaceId) {
        return new Caller(workspaceId, workspaceId, null);
    }

    /** A session that is known only by its working directory. */
    public static Caller inDirectory(String id, Path directory) {
        return new Caller(id, null, directory);
    }

    /** A session with neither, which only a global scope admits. */
    public static Caller withoutWorkspace(String id) {
        return new Caller(id, null, null);
    }
}
