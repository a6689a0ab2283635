package dev.cherrybridge.benchmarks;

import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.fake.FakeRun;
import dev.cherrybridge.suite.process.JavaProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One bridge in a JVM of its own with a 256 MiB heap, while each of many fake desktops streams a run to it. */
final class ManyDesktopsCase implements Case {
    private static final int PIECES = 200;

    @Override
    public String name() {
        return "desktops";
    }

    @Override
    public String description() {
        return "The live heap of one bridge under -Xmx256m, while each desktop has streamed " + PIECES
                + " pieces of a run.";
    }

    @Override
    public String unit() {
        return "MiB";
    }

    @Override
    public List<Contender> prepare(Run run) throws IOException {
        Path scratch = run.scratch();
        return Stream.of(run.size(100), run.size(10))
                .map(count -> new Contender(count + " desktops", () -> round(scratch, count)))
                .toList();
    }

    private static Sample round(Path scratch, int count) throws Exception {
        try (Run owner = new Run(false)) {
            List<FakeDesktop> desktops = new ArrayList<>();
            for (int i = 0; i < count; i++) {
                FakeDesktop desktop = owner.own(FakeDesktop.builder()
                        .autoApprove(true)
                        .patience(Duration.ofMinutes(2))
                        .start());
                desktop.contents().addSession(CrowdedBridge.SESSION);
                desktop.runs().byHand();
                desktops.add(desktop);
            }
            JavaProcess bridge = owner.own(new JavaProcess(
                    scratch,
                    List.of("-Xmx256m"),
                    CrowdedBridge.class,
                    desktops.stream().map(desktop -> desktop.pairing().invite()).toArray(String[]::new)));
            String idleThreads = bridge.line();
            List<FakeRun> runs =
                    desktops.stream().map(desktop -> desktop.runs().awaitNext()).toList();
            for (int piece = 0; piece < PIECES; piece++) {
                runs.forEach(each -> each.say("A sentence of a long reply, 樱桃 and all. "));
            }
            runs.forEach(each -> each.say(CrowdedBridge.LAST_PIECE));
            double heap = Long.parseLong(bridge.line()) / (double) (1 << 20);
            runs.forEach(FakeRun::finish);
            JavaProcess.Result end = bridge.finish("");
            PairedDesktop.require(end.status() == 0, end.err());
            return new Sample(heap).noting(idleThreads + " threads when idle");
        }
    }
}
