package dev.cherrybridge.tools.cherry;

import dev.cherrybridge.protocol.internal.Json;
import dev.cherrybridge.tools.Arguments;
import dev.cherrybridge.tools.Parameter;
import dev.cherrybridge.tools.Tool;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.ToolDefinition;
import dev.cherrybridge.tools.ToolResult;
import dev.cherrybridge.tools.client.CherryClient;
import dev.cherrybridge.tools.client.History;

/** {@code cherry_read}. */
record ReadTool(CherryClient client) implements Tool {
    private static final Parameter<String> RESUME = Parameter.text(
            "messagesResumeCursor", "From an earlier read or wait answer of this session, copied exactly.");
    private static final ToolDefinition DEFINITION = ToolDefinition.of(
            "cherry_read",
            ToolDefinition.Effect.READ_ONLY,
            "Reads a session's messages, newest first, up to limit or about 256 KiB. Returns {session, messages, "
                    + "truncated}; when truncated, pass messagesResumeCursor back for older ones. Attachments are "
                    + "described, not fetched. A message marked incomplete lacks some of its content.",
            Common.DEVICE,
            Common.SESSION,
            Common.LIMIT,
            RESUME);

    @Override
    public ToolDefinition definition() {
        return DEFINITION;
    }

    @Override
    public ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException {
        History history = client.desktop(arguments.get(Common.DEVICE))
                .read(arguments.get(Common.SESSION), Common.page(arguments, RESUME));
        return ToolResult.of(
                Results.truncation(Results.history(Json.object(), history), history.truncation(), RESUME.name()));
    }
}
