package dev.cherrybridge.mesh;

/** What an {@link AgentInbox} did with a message. Only {@link #TAKEN} is answered as delivered. */
public enum Handover {
    /** The message is the host's now. */
    TAKEN,
    /** The host already has it. */
    DUPLICATE,
    /** A breaker that the host keeps itself has tripped. The sender gets 429. */
    RUNAWAY,
    /** The agent can never take a message of this size. The sender gets 413. */
    TOO_LARGE,
    /** The host has no room at present. The sender gets 503. */
    FULL,
    /** There is no conversation to put it in. The sender gets 503. */
    NO_SESSION
}
