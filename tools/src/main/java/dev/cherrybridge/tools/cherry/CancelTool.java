package dev.cherrybridge.tools.cherry;

import dev.cherrybridge.tools.Arguments;
import dev.cherrybridge.tools.Parameter;
import dev.cherrybridge.tools.Tool;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.ToolDefinition;
import dev.cherrybridge.tools.ToolResult;
import dev.cherrybridge.tools.client.CherryClient;
import dev.cherrybridge.tools.client.CommandResult;

/** {@code cherry_cancel}. */
record CancelTool(CherryClient client) implements Tool {
    private static final Parameter<String> EXECUTION = Parameter.text(
                    "expectedExecutionId", "The run to stop. If another is active by now, nothing is cancelled.")
            .required();
    private static final ToolDefinition DEFINITION = ToolDefinition.of(
            "cherry_cancel",
            ToolDefinition.Effect.DESTRUCTIVE,
            "Stops a session's live run; what it has said so far is kept. Returns the desktop's receipt once the "
                    + "run has stopped.",
            Common.DEVICE,
            Common.SESSION,
            EXECUTION,
            Common.COMMAND_ID);

    @Override
    public ToolDefinition definition() {
        return DEFINITION;
    }

    @Override
    public ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException {
        CommandResult result = client.desktop(arguments.get(Common.DEVICE))
                .cancel(arguments.get(Common.SESSION), arguments.get(EXECUTION), Common.commandId(arguments));
        return ToolResult.of(Results.receipt(result));
    }
}
