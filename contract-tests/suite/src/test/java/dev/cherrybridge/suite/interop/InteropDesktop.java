package dev.cherrybridge.suite.interop;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The independent reference desktop, on loopback. Thread-safe.
 *
 * <pre>{@code
 * try (var desktop = InteropDesktop.options().generation("2.1.6").autoApprove().start()) {
 *     pair(desktop.pairing());
 *     desktop.command("lose-reply", Map.of("method", "agent.messages.send"));
 * }
 * }</pre>
 */
public final class InteropDesktop implements AutoCloseable {
    private final Map<String, List<String>> options;
    private InteropProcess process;
    private JsonNode greeting;
    private int lastId;

    private InteropDesktop(Map<String, List<String>> options) {
        this.options = new LinkedHashMap<>(options);
        launch();
    }

    /** Starts from the desktop's defaults: generation 2.1.10, a free port, claims approved by command. */
    public static Options options() {
        return new Options();
    }

    private void launch() {
        List<String> arguments = new ArrayList<>(List.of("desktop"));
        options.values().forEach(arguments::addAll);
        process = InteropProcess.start(arguments);
        try {
            greeting = process.read();
        } catch (RuntimeException e) {
            process.close();
            throw e;
        }
        options.put("port", List.of("--port", Integer.toString(port())));
    }

    public synchronized int port() {
        return greeting.get("port").asInt();
    }

    public synchronized PeerId identity() {
        return PeerId.parse(greeting.get("identity").asText());
    }

    /** Its address: {@code wss} on {@code localhost} if it serves TLS, else {@code ws} on 127.0.0.1. */
    public synchronized Endpoint endpoint() {
        boolean secure = options.containsKey("tls-cert");
        return new Endpoint(secure ? "localhost" : "127.0.0.1", port(), secure);
    }

    /** The pairing text issued at the latest start. It is good for one claim and two minutes. */
    public synchronized String pairing() {
        return greeting.get("pairing").asText();
    }

    /** Replaces the invitation, and returns the new pairing text. */
    public String invite() {
        return command("invite").get("pairing").asText();
    }

    /** Runs a control command that takes no arguments. */
    public JsonNode command(String name) {
        return command(name, Map.of());
    }

    /** Runs a control command and returns its answer. It throws if the desktop refuses. */
    public synchronized JsonNode command(String name, Map<String, ?> arguments) {
        ObjectNode request = InteropProcess.JSON.valueToTree(arguments);
        process.write(request.put("id", ++lastId).put("cmd", name));
        JsonNode answer = process.read();
        if (answer.path("id").asInt() != lastId || !answer.path("ok").asBoolean()) {
            throw new IllegalStateException("The desktop answered " + name + " with " + answer);
        }
        return answer;
    }

    /** Its counters since the latest start, such as {@code requests}, {@code invalidParams} and {@code killed}. */
    public JsonNode stats() {
        return command("stats");
    }

    /** The running process. */
    public synchronized InteropProcess process() {
        return process;
    }

    /** Stops it cleanly, so that a state directory keeps everything. */
    public synchronized void stop() {
        process.close();
    }

    /** Stops it if it runs, and starts it on the same port. Without a state directory it has a new identity. */
    public synchronized void restart() {
        stop();
        launch();
    }

    @Override
    public void close() {
        stop();
    }

    /** The desktop's command-line options. */
    public static final class Options {
        private final Map<String, List<String>> chosen = new LinkedHashMap<>();

        private Options() {}

        /** {@code 2.1.4}, {@code 2.1.6}, {@code 2.1.10} or {@code latest}. */
        public Options generation(String generation) {
            return set("generation", generation);
        }

        public Options port(int port) {
            return set("port", port);
        }

        /** Keeps the identity, devices, sessions and receipts across a restart. */
        public Options stateDir(Path directory) {
            return set("state-dir", directory);
        }

        public Options autoApprove() {
            chosen.put("auto-approve", List.of("--auto-approve"));
            return this;
        }

        public Options tokenTtl(Duration lifetime) {
            return set("token-ttl-ms", lifetime.toMillis());
        }

        /** Delays each request, which holds its in-flight slot meanwhile. */
        public Options latency(Duration delay) {
            return set("latency-ms", delay.toMillis());
        }

        public Options maxPerAddress(int connections) {
            return set("max-per-address", connections);
        }

        /** Serves {@code wss} from two PEM files. */
        public Options tls(Path certificate, Path key) {
            return set("tls-cert", certificate).set("tls-key", key);
        }

        /** Returns once the desktop listens. The caller closes it. */
        public InteropDesktop start() {
            return new InteropDesktop(chosen);
        }

        private Options set(String name, Object value) {
            chosen.put(name, List.of("--" + name, value.toString()));
            return this;
        }
    }
}
