package dev.cherrybridge.scope;

import org.jspecify.annotations.Nullable;

/** The scope or the workspace list was left as it was. The message names the cause and the remedy. */
public final class ScopeException extends RuntimeException {
    private final Reason reason;

    /** A refusal with no underlying failure. */
    public ScopeException(Reason reason, String message) {
        this(reason, message, null);
    }

    /** A refusal that {@code cause} led to. */
    public ScopeException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    /** Why nothing changed. */
    public Reason reason() {
        return reason;
    }

    /** Why nothing changed. */
    public enum Reason {
        /** The document has another version, and is read-only. */
        VERSION_UNSUPPORTED,
        /** The scope is set in code. */
        FIXED,
        /** The workspace list failed or was empty. */
        WORKSPACE_LIST_UNAVAILABLE,
        /** Someone else has saved since the revision that the change was based on. */
        REVISION_CONFLICT,
        /** The directory cannot be registered. */
        INVALID_WORKSPACE,
        /** The file could not be written. */
        WRITE_FAILED
    }
}
