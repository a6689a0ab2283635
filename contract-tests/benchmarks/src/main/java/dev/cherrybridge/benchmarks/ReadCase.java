package dev.cherrybridge.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.bridge.CherryBridge;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One {@code cherry_read} on an open link, with none of its parts cached. */
record ReadCase(
        String name, String description, String sessionId, int messages, int warmUps, Predicate<JsonNode> isWhole)
        implements Case {
    static ReadCase hundredMessages() {
        return new ReadCase(
                "read-100",
                "cherry_read of 100 messages.",
                "session-long",
                100,
                100,
                read -> read.path("messages").size() == 100);
    }

    static ReadCase largeText() {
        return new ReadCase(
                "read-5m",
                "cherry_read of a 5 MiB text.",
                "session-huge",
                1,
                20,
                read -> read.at("/messages/0/parts/0/content").asText().getBytes(UTF_8).length == 5 << 20);
    }

    @Override
    public String unit() {
        return "ms";
    }

    @Override
    public List<Contender> prepare(Run run) throws InterruptedException {
        PairedDesktop paired = new PairedDesktop(run);
        for (int i = 0; i < run.size(warmUps); i++) {
            try (CherryBridge bridge = paired.connect(paired.ours)) {
                read(paired, bridge);
            }
        }
        return Stream.of(paired.ours, paired.plugin)
                .map(client -> new Contender(client.label(), () -> round(paired, client)))
                .toList();
    }

    private Sample round(PairedDesktop paired, PairedDesktop.Client client) throws Exception {
        try (CherryBridge bridge = paired.connect(client)) {
            PairedDesktop.rest();
            List<JsonNode> result = new ArrayList<>();
            Sample sample = Sample.millisOf(1, () -> result.add(read(paired, bridge)));
            PairedDesktop.require(
                    isWhole.test(result.get(0)) && result.get(0).findValue("incomplete") == null, "The read was short");
            return sample;
        }
    }

    private JsonNode read(PairedDesktop paired, CherryBridge bridge) throws InterruptedException {
        return paired.call(bridge, "cherry_read", Map.of("sessionId", sessionId, "limit", messages));
    }
}
