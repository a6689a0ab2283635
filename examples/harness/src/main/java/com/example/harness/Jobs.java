package com.example.harness;

import dev.cherrybridge.protocol.agent.CardResponse;
import dev.cherrybridge.tools.client.CardDetails;
import dev.cherrybridge.tools.client.Created;
import dev.cherrybridge.tools.client.Desktop;
import dev.cherrybridge.tools.client.Reply;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitAnswer;
import dev.cherrybridge.tools.client.WaitOptions;
import java.time.Duration;

/** Gives jobs to a desktop's agent while nobody watches, so whatever needs approval is denied. */
final class Jobs {
    private static final WaitOptions WAIT =
            WaitOptions.DEFAULT.withTimeout(Duration.ofMinutes(10)).withHistoryLimit(0);
    private static final CardResponse DENY = new CardResponse.Deny("Nobody is here to ask. Go on without it.");

    private final Desktop desktop;
    private final String agentId;

    Jobs(Desktop desktop, String agentId) {
        this.desktop = desktop;
        this.agentId = agentId;
    }

    /** Both command ids come from {@code jobId}, so calling this again, even after a crash, starts no second run. */
    WaitAnswer run(String jobId, String task) throws InterruptedException {
        Created created = desktop.create(agentId, null, "Job " + jobId, jobId + ":create");
        String sessionId = created.command().receipt().sessionId();
        if (sessionId == null) {
            throw new IllegalStateException("The desktop made no session: " + created.command());
        }

        Reply reply = desktop.send(SendRequest.of(sessionId, task).withCommandId(jobId + ":send"), WAIT);
        WaitAnswer answer = reply.answer();
        if (answer == null) {
            throw new IllegalStateException("The desktop started no run: " + reply.command());
        }

        while (answer.status() == WaitAnswer.Status.AWAITING_INTERACTION) {
            for (CardDetails raised : answer.cards()) {
                desktop.respond(sessionId, raised.card().interactionId(), DENY, null);
            }
            answer = desktop.await(sessionId, answer.executionId(), WAIT);
        }
        return answer;
    }
}
