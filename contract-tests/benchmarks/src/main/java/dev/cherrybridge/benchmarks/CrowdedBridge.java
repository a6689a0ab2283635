package dev.cherrybridge.benchmarks;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.tools.Progress;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitOptions;
import dev.cherrybridge.transport.Identity;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;

/** The client of {@link ManyDesktopsCase}. It prints its threads once paired, and its live heap in mid-run. */
public final class CrowdedBridge {
    static final String SESSION = "s-1";
    static final String LAST_PIECE = "∎";

    private CrowdedBridge() {}

    /** Takes one pairing payload for each desktop. */
    public static void main(String[] payloads) throws Exception {
        int threadsBefore = Thread.activeCount();
        ExecutorService callers = Executors.newCachedThreadPool();
        try (CherryBridge bridge =
                CherryBridge.builder().identity(Identity.generate()).build()) {
            for (String payload : payloads) {
                bridge.pool().pair(payload, "benchmark").outcome().join();
            }
            PairedDesktop.require(bridge.pool().devices().size() == payloads.length, "A pairing failed");
            System.out.println(Thread.activeCount() - threadsBefore);

            CountDownLatch streamed = new CountDownLatch(payloads.length);
            WaitOptions options = WaitOptions.DEFAULT.withProgress(news -> {
                if (news instanceof Progress.Text piece && piece.text().endsWith(LAST_PIECE)) {
                    streamed.countDown();
                }
            });
            List<Future<String>> replies = bridge.pool().devices().stream()
                    .map(status -> bridge.desktop(status.device().deviceId()))
                    .map(desktop -> callers.submit(() ->
                            desktop.send(SendRequest.of(SESSION, "Go"), options).text()))
                    .toList();
            PairedDesktop.require(streamed.await(2, TimeUnit.MINUTES), "A stream stopped");
            System.out.println(Footprint.now().heapBytes());
            for (Future<String> reply : replies) {
                PairedDesktop.require(reply.get().endsWith(LAST_PIECE), "A reply was short");
            }
        } finally {
            callers.shutdownNow();
        }
    }
}
