package dev.cherrybridge.mcp;

import dev.cherrybridge.tools.Progress;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema.ProgressNotification;
import java.util.Map;
import java.util.function.Consumer;

/** One call's progress as notifications. For the thread that runs the call. */
final class ProgressRelay implements Consumer<Progress> {
    /** Streamed text stops here, so that a client that reads slowly is not dropped before the result. */
    static final int MAX_TEXT_BYTES = 8 << 20;

    private static final int ENVELOPE_BYTES = 400;
    private static final int MOST_BYTES_A_CHARACTER = 6;

    private final McpAsyncServerExchange client;
    private final Object token;
    private int sent;
    private long textBytes;

    ProgressRelay(McpAsyncServerExchange client, Object token) {
        this.client = client;
        this.token = token;
    }

    @Override
    public void accept(Progress news) {
        ProgressNotification.Builder notification = ProgressNotification.builder(token, sent + 1);
        if (news instanceof Progress.Text piece) {
            textBytes += ENVELOPE_BYTES + (long) piece.text().length() * MOST_BYTES_A_CHARACTER;
            if (textBytes <= MAX_TEXT_BYTES) {
                send(notification.message(piece.text()));
            }
        } else if (news instanceof Progress.VerificationCode pairing) {
            send(notification.message("Approve on the desktop only if it shows the code " + pairing.code()));
        } else if (news instanceof Progress.RunStarted run) {
            // Not a message, so that the messages of a send add up to its text.
            send(notification.meta(Map.of("dev.cherrybridge/run", run)));
        } else if (news instanceof Progress.Upload upload) {
            send(notification.meta(Map.of("dev.cherrybridge/upload", upload)));
        }
    }

    private void send(ProgressNotification.Builder notification) {
        sent++;
        client.progressNotification(notification.build()).onErrorComplete().subscribe();
    }
}
