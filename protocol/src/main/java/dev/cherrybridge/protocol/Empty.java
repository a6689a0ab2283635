package dev.cherrybridge.protocol;

/** The params or the result of a method that has nothing to say. */
public enum Empty {
    INSTANCE
}
