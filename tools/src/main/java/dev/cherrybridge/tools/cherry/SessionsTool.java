package dev.cherrybridge.tools.cherry;

import dev.cherrybridge.protocol.agent.Session;
import dev.cherrybridge.tools.Arguments;
import dev.cherrybridge.tools.Parameter;
import dev.cherrybridge.tools.Tool;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.ToolDefinition;
import dev.cherrybridge.tools.ToolResult;
import dev.cherrybridge.tools.client.CherryClient;
import dev.cherrybridge.tools.client.Listing;

/** {@code cherry_sessions}. */
record SessionsTool(CherryClient client) implements Tool {
    private static final Parameter<String> AGENT = Parameter.text("agentId", "Only the sessions of this agent.");
    private static final Parameter<String> WORKSPACE =
            Parameter.text("workspaceId", "Only the sessions in this workspace.");
    private static final ToolDefinition DEFINITION = ToolDefinition.of(
            "cherry_sessions",
            ToolDefinition.Effect.READ_ONLY,
            "Lists a desktop's sessions, pinned ones first. One with an activeExecutionId is busy. Returns "
                    + "{items, truncated}; when truncated, pass resumeCursor back as cursor.",
            Common.DEVICE,
            AGENT,
            WORKSPACE,
            Common.LIMIT,
            Common.CURSOR);

    @Override
    public ToolDefinition definition() {
        return DEFINITION;
    }

    @Override
    public ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException {
        Listing<Session> sessions = client.desktop(arguments.get(Common.DEVICE))
                .sessions(
                        arguments.find(AGENT).orElse(null),
                        arguments.find(WORKSPACE).orElse(null),
                        Common.page(arguments, Common.CURSOR));
        return ToolResult.of(Results.page(sessions, Session::json));
    }
}
