package com.example.mesh;

import dev.cherrybridge.mesh.AgentInbox;
import dev.cherrybridge.mesh.AgentLink;
import dev.cherrybridge.mesh.Handover;
import dev.cherrybridge.mesh.MeshMessage;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;

/** The host's side of an agent, at its simplest: every message waits in one queue, and taking one is a turn. */
final class QueueInbox implements AgentInbox {
    private final BlockingQueue<MeshMessage> waiting = new ArrayBlockingQueue<>(100);
    private volatile AgentLink link;

    MeshMessage take() throws InterruptedException {
        MeshMessage next = waiting.take();
        // Without this the mesh stops at three messages, its cap for one turn.
        link.turnBoundary();
        return next;
    }

    @Override
    public void attach(AgentLink link) {
        this.link = link;
    }

    @Override
    public State state() {
        return State.IDLE;
    }

    @Override
    public Handover followup(MeshMessage message) {
        return inject(message);
    }

    @Override
    public Handover steer(MeshMessage message) {
        return inject(message);
    }

    @Override
    public Handover inject(MeshMessage message) {
        return waiting.offer(message) ? Handover.TAKEN : Handover.FULL;
    }
}
