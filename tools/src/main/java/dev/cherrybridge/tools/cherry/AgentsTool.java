package dev.cherrybridge.tools.cherry;

import dev.cherrybridge.protocol.agent.Agent;
import dev.cherrybridge.tools.Arguments;
import dev.cherrybridge.tools.Tool;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.ToolDefinition;
import dev.cherrybridge.tools.ToolResult;
import dev.cherrybridge.tools.client.CherryClient;
import dev.cherrybridge.tools.client.Listing;

/** {@code cherry_agents}. */
record AgentsTool(CherryClient client) implements Tool {
    private static final ToolDefinition DEFINITION = ToolDefinition.of(
            "cherry_agents",
            ToolDefinition.Effect.READ_ONLY,
            "Lists a desktop's agents. One whose model is null rejects messages. Returns {items, truncated}; when"
                    + " truncated, pass resumeCursor back as cursor.",
            Common.DEVICE,
            Common.LIMIT,
            Common.CURSOR);

    @Override
    public ToolDefinition definition() {
        return DEFINITION;
    }

    @Override
    public ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException {
        Listing<Agent> agents =
                client.desktop(arguments.get(Common.DEVICE)).agents(Common.page(arguments, Common.CURSOR));
        return ToolResult.of(Results.page(agents, Agent::json));
    }
}
