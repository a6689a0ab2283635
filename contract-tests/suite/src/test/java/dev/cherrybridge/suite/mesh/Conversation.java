package dev.cherrybridge.suite.mesh;

import dev.cherrybridge.mesh.AgentInbox;
import dev.cherrybridge.mesh.AgentLink;
import dev.cherrybridge.mesh.Handover;
import dev.cherrybridge.mesh.MeshMessage;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** A small harness whose turns end when the test says so. */
final class Conversation implements AgentInbox {
    private final List<MeshMessage> context = new ArrayList<>();
    private final Deque<MeshMessage> queuedTurns = new ArrayDeque<>();
    private final List<String> transcript = new ArrayList<>();
    private AgentLink link;
    private boolean busy;
    private int meshTurns;

    @Override
    public synchronized void attach(AgentLink link) {
        this.link = link;
    }

    @Override
    public synchronized State state() {
        return busy ? State.BUSY : State.IDLE;
    }

    @Override
    public synchronized Handover followup(MeshMessage message) {
        if (!busy) {
            return steer(message);
        }
        queuedTurns.add(message);
        return Handover.TAKEN;
    }

    @Override
    public synchronized Handover steer(MeshMessage message) {
        meshTurns += busy ? 0 : 1;
        busy = true;
        return inject(message);
    }

    @Override
    public synchronized Handover inject(MeshMessage message) {
        context.add(message);
        transcript.add(message.prompt());
        return Handover.TAKEN;
    }

    /** Ends the running turns, and returns the messages that they saw. */
    synchronized List<MeshMessage> finishTurns() {
        List<MeshMessage> seen = new ArrayList<>();
        while (busy) {
            seen.addAll(context);
            context.clear();
            busy = false;
            link.turnBoundary();
            if (!queuedTurns.isEmpty()) {
                steer(queuedTurns.remove());
            }
        }
        return seen;
    }

    synchronized void userWrites(String text) {
        transcript.add(text);
        busy = true;
        link.userMessage();
    }

    synchronized List<String> transcript() {
        return List.copyOf(transcript);
    }

    synchronized int meshTurns() {
        return meshTurns;
    }
}
