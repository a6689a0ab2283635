package dev.cherrybridge.tools.cherry;

import dev.cherrybridge.tools.ApprovalPolicy;
import dev.cherrybridge.tools.Tool;
import dev.cherrybridge.tools.client.CherryClient;
import java.util.List;

/** The list of the {@code cherry_*} tools. */
public final class CherryTools {
    private CherryTools() {}

    /** The fourteen standard tools, in the order in which a model needs them. They borrow {@code client}. */
    public static List<Tool> standard(CherryClient client, ApprovalPolicy approvals) {
        return List.of(
                new DevicesTool(client),
                new AgentsTool(client),
                new WorkspacesTool(client),
                new SessionsTool(client),
                new ReadTool(client),
                new EventsTool(client),
                new CreateTool(client),
                new SendTool(client),
                new WaitTool(client),
                new InteractionsTool(client),
                new RespondTool(client, approvals),
                new CancelTool(client),
                new PairTool(client),
                new UnpairTool(client));
    }
}
