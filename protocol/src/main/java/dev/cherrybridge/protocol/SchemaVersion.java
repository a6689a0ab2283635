package dev.cherrybridge.protocol;

/** A release of Cherry's schemas. All of them speak wire version 1. */
public enum SchemaVersion {
    /** Desktop 2.1.4. */
    V0_3,
    /** Desktops 2.1.5 to 2.1.7, which add uploads and refuse blank text. */
    V0_5,
    /** Desktops 2.1.8 to 2.1.10, which add message summaries. */
    V0_7,
    /** Adds tasks. Hello does not announce it. */
    V0_8;

    /** The newest release that this library knows. */
    public static SchemaVersion latest() {
        return V0_8;
    }

    /** Whether this release is {@code other} or a later one. */
    public boolean atLeast(SchemaVersion other) {
        return compareTo(other) >= 0;
    }
}
