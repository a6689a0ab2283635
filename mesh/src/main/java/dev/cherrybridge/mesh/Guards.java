package dev.cherrybridge.mesh;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * One agent's delivery matrix, with its wake budget, injection cap and breaker. It has a lock of its own, so a host can
 * report events while a hand-over is under way.
 */
final class Guards {
    /** How an envelope would land, and what that would use up. */
    record Plan(Mode mode, boolean startsTurn, boolean spendsWakeBudget) {}

    private final LocalAgent agent;
    private final Deque<Instant> meshTurns = new ArrayDeque<>();
    private int injectedThisTurn;
    private @Nullable Instant lastWake;

    Guards(LocalAgent agent) {
        this.agent = agent;
    }

    synchronized Plan plan(Envelope envelope, boolean busy, Instant now) {
        if (envelope.to().equals(Envelope.EVERYONE)
                || !agent.wake().contains(envelope.from())
                || envelope.isFailureNotice()) {
            return new Plan(Mode.INJECT, false, false);
        }
        if (envelope.action() == Envelope.Action.DO || (envelope.ref() != null && busy)) {
            return new Plan(Mode.STEER, !busy, false);
        }
        if (envelope.ref() != null) {
            return new Plan(Mode.FOLLOWUP, true, false);
        }
        if (lastWake != null && !agent.wakeBudget.isZero() && now.isBefore(lastWake.plus(agent.wakeBudget))) {
            return new Plan(Mode.INJECT, false, false);
        }
        return new Plan(Mode.FOLLOWUP, true, true);
    }

    synchronized boolean isTripped(Instant now) {
        Duration window = agent.runawayWindow;
        while (!window.isZero()
                && !meshTurns.isEmpty()
                && !now.isBefore(meshTurns.getFirst().plus(window))) {
            meshTurns.removeFirst();
        }
        return meshTurns.size() >= agent.runawayLimit;
    }

    synchronized boolean isCapped(Plan plan) {
        return plan.mode() != Mode.FOLLOWUP && injectedThisTurn >= agent.maxInjectedPerTurn;
    }

    /** Only what landed is counted, so a refusal or a failed hand-over costs the sender nothing. */
    synchronized void landed(Plan plan, Instant now) {
        if (plan.spendsWakeBudget()) {
            lastWake = now;
        }
        if (agent.inbox().isMailbox()) {
            return;
        }
        if (plan.mode() != Mode.FOLLOWUP) {
            injectedThisTurn++;
        }
        if (plan.startsTurn()) {
            meshTurns.addLast(now);
        }
    }

    synchronized void turnBoundary() {
        injectedThisTurn = 0;
    }

    synchronized void userMessage() {
        meshTurns.clear();
    }
}
