package dev.cherrybridge.scope;

import java.util.List;

/** The host's workspaces. Implementations are thread-safe, and are never called on an I/O thread. */
@FunctionalInterface
public interface WorkspaceRegistry {
    /** The workspaces as they are now. Called for every decision: keep it cheap. If it throws, no tick counts. */
    List<Workspace> list();

    /** How a caller's directory finds its workspace. */
    default Matching matching() {
        return Matching.SAME_DIRECTORY;
    }

    /**
     * Whether an empty list is a real answer. By default it counts as a failure, because a host that has not loaded
     * its workspaces yet would otherwise have every tick pruned by the next save.
     */
    default boolean mayBeEmpty() {
        return false;
    }

    /** A list that never changes. */
    static WorkspaceRegistry of(Workspace... workspaces) {
        List<Workspace> fixed = List.of(workspaces);
        return () -> fixed;
    }

    /** How a caller's directory finds its workspace. */
    enum Matching {
        /** The real paths are equal. */
        SAME_DIRECTORY,
        /** The innermost workspace that holds the directory, by real path and whole segments. */
        ENCLOSING_DIRECTORY,
        /** The paths are equal as case-sensitive text, for directories that this process cannot look at. */
        SAME_TEXT
    }
}
