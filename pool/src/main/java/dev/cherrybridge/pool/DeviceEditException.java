package dev.cherrybridge.pool;

/** A refused change to a device. Nothing was changed; the message names the cause and the remedy. */
public final class DeviceEditException extends RuntimeException {
    /** Why it was refused. */
    public enum Kind {
        /** No device has exactly that id. */
        NOT_FOUND,
        /** The list of hosts is empty or too long, or has a bad or repeated entry. */
        INVALID_HOSTS,
        /** The name or the port is out of range. */
        INVALID_VALUE,
        /** No address would be left. */
        LAST_ADDRESS
    }

    private final Kind kind;

    /** A refusal of this kind. */
    public DeviceEditException(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    /** Why it was refused. */
    public Kind kind() {
        return kind;
    }
}
