package dev.cherrybridge.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.bridge.CherryBridge;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A job at its usual size and at ten times that. Each figure is for one usual size's worth of work. */
record GrowthCase(String name, String description, Setup setup) implements Case {
    private static final int MESSAGES = 100;
    private static final int STREAMED_BYTES = 500_000;

    /** Makes a job that is so many times the usual size. */
    interface Setup {
        Job prepare(PairedDesktop paired, Run run, int times) throws InterruptedException;
    }

    interface Job {
        void run(CherryBridge bridge) throws InterruptedException;
    }

    static GrowthCase reading() {
        return new GrowthCase("read-growth", "Reading 100 and 1,000 messages, for each 100.", (paired, run, times) -> {
            int messages = run.size(MESSAGES) * times;
            try (CherryBridge filler = paired.connect(paired.ours)) {
                String session = paired.newSession(filler);
                for (int filled = 0; filled < messages; filled += 2) {
                    paired.call(filler, "cherry_send", Map.of("sessionId", session, "text", "fill", "historyLimit", 0));
                }
                return bridge -> PairedDesktop.require(
                        paired.call(bridge, "cherry_read", Map.of("sessionId", session, "limit", messages))
                                        .path("messages")
                                        .size()
                                == messages,
                        "The read was short");
            }
        });
    }

    static GrowthCase streaming() {
        return new GrowthCase(
                "stream-growth",
                "A streamed reply of 0.5 and 5 MB, for each 0.5 MB.",
                (paired, run, times) -> bridge -> {
                    int bytes = run.size(STREAMED_BYTES) * times;
                    JsonNode answer = paired.call(
                            bridge,
                            "cherry_send",
                            Map.of("sessionId", paired.newSession(bridge), "text", "/big " + bytes, "historyLimit", 0));
                    PairedDesktop.require(
                            answer.path("text").asText().getBytes(UTF_8).length == bytes, "The reply was short");
                });
    }

    @Override
    public String unit() {
        return "ms";
    }

    @Override
    public List<Contender> prepare(Run run) throws InterruptedException {
        PairedDesktop paired = new PairedDesktop(run);
        List<Contender> contenders = new ArrayList<>();
        for (int times : List.of(1, 10)) {
            Job job = setup.prepare(paired, run, times);
            contenders.add(new Contender(times == 1 ? "Usual size" : "Ten times that", () -> {
                try (CherryBridge bridge = paired.connect(paired.ours)) {
                    PairedDesktop.rest();
                    return Sample.millisOf(times, () -> job.run(bridge));
                }
            }));
        }
        return contenders;
    }
}
