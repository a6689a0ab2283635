package dev.cherrybridge.tools;

/** Puts an approval before a person. It runs on the tool call's thread, may block, and must be thread-safe. */
@FunctionalInterface
public interface Confirmer {
    /** Whether the person said yes. Anything else, no answer included, is a no. */
    boolean confirm(ApprovalRequest request) throws InterruptedException;
}
