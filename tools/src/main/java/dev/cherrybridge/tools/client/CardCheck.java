package dev.cherrybridge.tools.client;

/** A last look at a card before it is approved, on the calling thread. */
@FunctionalInterface
public interface CardCheck {
    /** Returns to let the approval go; throws to keep it from the desktop. */
    void check(CardDetails card) throws InterruptedException;
}
