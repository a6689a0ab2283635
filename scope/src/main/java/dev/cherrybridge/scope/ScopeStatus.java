package dev.cherrybridge.scope;

import java.util.List;

/**
 * The scope as a settings page shows it. Immutable.
 *
 * @param scope the owner's choice
 * @param fixed whether it is set in code
 * @param workspaces what the host lists
 * @param staleWorkspaceIds ticked ids that the host no longer has; only a save removes them
 * @param pathUnmatched recent callers whose directory is in no workspace, which explains "ticked, but no tools"
 * @param host whether the host can offer tools
 * @param degraded what does not work as it should, at most one note a source
 */
public record ScopeStatus(
        Scope scope,
        boolean fixed,
        List<Workspace> workspaces,
        List<String> staleWorkspaceIds,
        List<Caller.InDirectory> pathUnmatched,
        HostState host,
        List<Degradation> degraded) {

    /**
     * One thing that does not work as it should.
     *
     * @param source {@code scope-version}, {@code scope-file}, {@code workspace-list} or {@code path-normalization}
     * @param reason the cause, for people
     */
    public record Degradation(String source, String reason) {}
}
