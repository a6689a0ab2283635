package dev.cherrybridge.benchmarks;

import dev.cherrybridge.protocol.RecordChannel;
import java.util.ArrayList;
import java.util.List;

/** Whole short connections, one after another, by our pair and by Node's. */
final class HandshakeCase implements Case {
    private static final int RECORD_BYTES = 16;

    @Override
    public String name() {
        return "handshakes";
    }

    @Override
    public String description() {
        return "One at a time: TCP connect, upgrade, prelude, Noise XX, one echo and the close.";
    }

    @Override
    public String unit() {
        return "handshakes/s";
    }

    @Override
    public List<Contender> prepare(Run run) throws Exception {
        OurEchoPair ours = new OurEchoPair(run);
        int count = run.size(500);
        List<Contender> contenders = new ArrayList<>();
        contenders.add(new Contender("Cherry Bridge", () -> Sample.rateOf(count, () -> connect(ours, count))));
        for (String crypto : List.of("pure", "native")) {
            NodeEchoPair node = new NodeEchoPair(run, crypto);
            contenders.add(new Contender(
                    node.name(), () -> node.measure("handshakesPerSecond", 1, RECORD_BYTES, 1, run.size(60))));
        }
        return contenders;
    }

    private static void connect(OurEchoPair pair, int count) throws Exception {
        for (int i = 0; i < count; i++) {
            try (RecordChannel channel = pair.connect()) {
                pair.echo(channel, 1, RECORD_BYTES, 1);
            }
        }
    }
}
