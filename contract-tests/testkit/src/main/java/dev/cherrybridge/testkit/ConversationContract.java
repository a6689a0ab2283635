package dev.cherrybridge.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cherrybridge.mesh.AgentInbox;
import dev.cherrybridge.mesh.Envelope;
import org.junit.jupiter.api.Test;

/**
 * What an {@link AgentInbox} over a live conversation must do as well: wake only when it may, and report the events that
 * the guards rest on. Give the agent a scripted model whose turns last until {@link #finishTurns}.
 */
public abstract class ConversationContract extends AgentInboxContract {
    /** For subclasses. */
    protected ConversationContract() {}

    /** Lets the current turn and those queued behind it end, and returns once the agent is idle. */
    protected abstract void finishTurns() throws Exception;

    /** Writes to the agent as a person would, and returns once the conversation has the message. */
    protected abstract void writeAsUser(String text) throws Exception;

    @Test
    final void injectWakesNobodyButSteerAndFollowupDo() throws Exception {
        assertEquals("inject", deliver(note()));
        assertEquals(AgentInbox.State.IDLE, state());
        assertEquals("steer", deliver(thread().withAction(Envelope.Action.DO)));
        assertEquals(AgentInbox.State.BUSY, state());
        finishTurns();
        assertEquals(AgentInbox.State.IDLE, state());
        assertEquals("followup", deliver(thread()));
        assertEquals(AgentInbox.State.BUSY, state());
    }

    @Test
    final void theEndOfATurnRenewsTheCap() throws Exception {
        assertEquals("followup", deliver(thread()));
        for (int i = 0; i < CAP; i++) {
            assertEquals("inject", deliver(note()));
        }
        assertEquals("cap", deliver(note()));
        finishTurns();
        assertEquals("inject", deliver(note()));
    }

    @Test
    final void onlyAPersonReleasesTheBreaker() throws Exception {
        for (int i = 0; i < RUNAWAY_LIMIT; i++) {
            assertEquals("followup", deliver(thread()));
            finishTurns();
        }
        assertEquals("runaway", deliver(thread()), "a prompt from the mesh was reported as a user's message");
        writeAsUser("Carry on.");
        finishTurns();
        assertEquals("followup", deliver(thread()), "a person's message was not reported");
    }

    private static Envelope thread() {
        return Envelope.of(WAKER, AGENT, "a new thread");
    }

    private static Envelope note() {
        return Envelope.of(STRANGER, AGENT, "a note");
    }
}
