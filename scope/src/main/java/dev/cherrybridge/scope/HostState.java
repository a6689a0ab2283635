package dev.cherrybridge.scope;

import org.jspecify.annotations.Nullable;

/**
 * Whether the host can offer tools at all. Unless it is ready, no caller is in scope. Immutable.
 *
 * @param kind the state
 * @param reason what the host lacks, when it is unsupported
 */
public record HostState(Kind kind, @Nullable String reason) {
    /** The host can register, list and hide tools. */
    public static final HostState READY = new HostState(Kind.READY, null);

    /** The host has not attached yet. */
    public static final HostState PENDING = new HostState(Kind.PENDING, null);

    /** The host cannot register, list or hide tools; {@code reason} says which. */
    public static HostState unsupported(String reason) {
        return new HostState(Kind.UNSUPPORTED, reason);
    }

    /** Whether the host is ready. */
    public boolean capable() {
        return kind == Kind.READY;
    }

    /** The states of a host. */
    public enum Kind {
        PENDING,
        UNSUPPORTED,
        READY
    }
}
