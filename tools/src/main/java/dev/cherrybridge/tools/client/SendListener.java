package dev.cherrybridge.tools.client;

/** Hears of each message that a client is about to send. */
@FunctionalInterface
public interface SendListener {
    /** Called on the sending thread, before anything leaves; again for a retry. If it throws, nothing is sent. */
    void sending(String sessionId, String text);
}
