package dev.cherrybridge.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.bridge.CherryBridge;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** How long after a run's end its caller has the answer. */
final class AnswerDelayCase implements Case {
    private static final int HISTORY = 20;
    private static final int WARM_UP_SENDS = 400;

    @Override
    public String name() {
        return "answer";
    }

    @Override
    public String description() {
        return "From a run's end to cherry_send returning with its 20 messages, in a running conversation.";
    }

    @Override
    public String unit() {
        return "ms";
    }

    @Override
    public List<Contender> prepare(Run run) throws InterruptedException {
        PairedDesktop paired = new PairedDesktop(run);
        List<Contender> contenders = new ArrayList<>();
        for (PairedDesktop.Client client : List.of(paired.ours, paired.plugin)) {
            CherryBridge bridge = run.own(paired.connect(client));
            String session = paired.newSession(bridge);
            for (int i = 0; i < (client.equals(paired.ours) ? run.size(WARM_UP_SENDS) : HISTORY / 2); i++) {
                paired.call(bridge, "cherry_send", Map.of("sessionId", session, "text", "warm up"));
            }
            contenders.add(new Contender(client.label(), () -> round(paired, bridge, session)));
        }
        return contenders;
    }

    private static Sample round(PairedDesktop paired, CherryBridge bridge, String session) throws InterruptedException {
        PairedDesktop.rest();
        JsonNode answer = paired.call(bridge, "cherry_send", Map.of("sessionId", session, "text", "/slow 300"));
        Instant returned = Instant.now();
        PairedDesktop.require(
                answer.path("status").asText().equals("completed")
                        && answer.path("messages").size() == HISTORY,
                "The answer was short");
        JsonNode runs = paired.desktop
                .command("executions", Map.of("sessionId", session))
                .path("runs");
        // The desktop rounds its time down to a millisecond, which counts against both contenders.
        Instant ended = Instant.ofEpochMilli(
                runs.path(runs.size() - 1).path("terminalAtMs").asLong());
        return new Sample(ChronoUnit.MICROS.between(ended, returned) / 1e3);
    }
}
