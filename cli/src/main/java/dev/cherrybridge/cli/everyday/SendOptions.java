package dev.cherrybridge.cli.everyday;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.cli.CliException;
import dev.cherrybridge.cli.Invocation;
import dev.cherrybridge.cli.terminal.Terminal;
import dev.cherrybridge.tools.client.Desktop;
import dev.cherrybridge.tools.client.SendRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What {@code send} and {@code ask} share. */
final class SendOptions {
    private static final int MAX_INPUT_BYTES = 1 << 20;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Stop waiting after that long; the run goes on. Default: wait to the end.")
    @Nullable
    Integer timeoutSeconds;

    @Option(
            names = "--command-id",
            paramLabel = "ID",
            description = "An id for this message. Repeating the command with it never starts a second run.")
    @Nullable
    String commandId;

    static String textOf(List<String> words, Terminal terminal) throws IOException {
        return words.equals(List.of("-")) ? terminal.readInput(MAX_INPUT_BYTES) : String.join(" ", words);
    }

    /** Returns the exit status. */
    int send(Invocation invocation, CherryBridge bridge, Desktop desktop, String sessionId, String text)
            throws IOException, InterruptedException {
        if (timeoutSeconds != null && timeoutSeconds < 1) {
            throw CliException.usage("--timeout must be a positive number of seconds.");
        }
        Duration timeout = Duration.ofSeconds(Objects.requireNonNullElse(timeoutSeconds, Integer.MAX_VALUE));
        String id = commandId != null ? commandId : UUID.randomUUID().toString();
        try (WayBack wayBack = new WayBack(invocation, desktop, sessionId, id)) {
            if (invocation.json()) {
                ObjectNode arguments = ToolCalls.arguments(desktop)
                        .put("sessionId", sessionId)
                        .put("text", text)
                        .put("commandId", id)
                        .put("timeoutMs", timeout.toMillis());
                return ToolCalls.print(invocation, bridge, "cherry_send", arguments);
            }
            return new Conversation(invocation.terminal(), desktop, sessionId, timeout, wayBack)
                    .run(SendRequest.of(sessionId, text).withCommandId(id));
        }
    }
}
