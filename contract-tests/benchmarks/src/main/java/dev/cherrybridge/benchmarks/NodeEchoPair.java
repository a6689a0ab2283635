package dev.cherrybridge.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.suite.interop.InteropProcess;

/** The interop echo server and client, on the libp2p packages that Cherry Studio ships. The client times itself. */
final class NodeEchoPair {
    private final String crypto;
    private final JsonNode greeting;

    /** {@code crypto} is {@code pure}, the JavaScript that a desktop runs, or {@code native}. */
    NodeEchoPair(Run run, String crypto) {
        this.crypto = crypto;
        this.greeting =
                run.own(InteropProcess.start("echo-server", "--crypto", crypto)).read();
    }

    String name() {
        return "Node, " + crypto;
    }

    /** Runs a new client, which warms up with a tenth of the work, and returns one figure of its report. */
    Sample measure(String figure, int records, int bytes, int window, int handshakes) {
        try (InteropProcess client = InteropProcess.start(
                "echo-client",
                greeting.get("url").asText(),
                greeting.get("identity").asText(),
                "--crypto=" + crypto,
                "--records=" + records,
                "--bytes=" + bytes,
                "--window=" + window,
                "--handshakes=" + handshakes)) {
            return new Sample(client.read().get(figure).asDouble());
        }
    }
}
