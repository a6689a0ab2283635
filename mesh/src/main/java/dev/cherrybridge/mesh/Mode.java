package dev.cherrybridge.mesh;

/** How a message lands in a conversation. */
public enum Mode {
    /** As a turn of its own, now or once the current one ends. */
    FOLLOWUP,
    /** At the next step of the work in progress. An idle agent is woken. */
    STEER,
    /** At the next step, whenever that is. An idle agent stays idle. */
    INJECT;

    /** Returns the spelling in answers and tool results. */
    public String token() {
        return Names.lower(name());
    }
}
