package dev.cherrybridge.mesh;

/** A mesh operation failed. The message names the cause and the remedy, and holds no key or message text. */
public final class MeshException extends Exception {
    MeshException(String message) {
        super(message);
    }
}
