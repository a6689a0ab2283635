package dev.cherrybridge.mesh;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

final class RecordingInbox implements AgentInbox {
    final List<MeshMessage> messages = new CopyOnWriteArrayList<>();
    final List<Mode> modes = new CopyOnWriteArrayList<>();
    volatile State state = State.BUSY;
    volatile Callable<Handover> verdict = () -> Handover.TAKEN;
    volatile AgentLink link;

    @Override
    public void attach(AgentLink link) {
        this.link = link;
    }

    @Override
    public State state() {
        return state;
    }

    @Override
    public Handover followup(MeshMessage message) throws IOException {
        return take(Mode.FOLLOWUP, message);
    }

    @Override
    public Handover steer(MeshMessage message) throws IOException {
        return take(Mode.STEER, message);
    }

    @Override
    public Handover inject(MeshMessage message) throws IOException {
        return take(Mode.INJECT, message);
    }

    private Handover take(Mode mode, MeshMessage message) throws IOException {
        Handover handover;
        try {
            handover = verdict.call();
        } catch (Exception e) {
            throw new IOException(e);
        }
        if (handover == Handover.TAKEN) {
            messages.add(message);
            modes.add(mode);
        }
        return handover;
    }
}
