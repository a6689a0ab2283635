package dev.cherrybridge.mcp;

import dev.cherrybridge.tools.ApprovalRequest;
import dev.cherrybridge.tools.Confirmer;
import dev.cherrybridge.tools.ToolContext;
import io.modelcontextprotocol.server.McpAsyncServerExchange;
import io.modelcontextprotocol.spec.McpSchema.ClientCapabilities;
import io.modelcontextprotocol.spec.McpSchema.ElicitFormRequest;
import io.modelcontextprotocol.spec.McpSchema.ElicitResult;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;

/** Asks the person at an MCP client to confirm an approval. For the thread that runs the call. */
record Elicitation(McpAsyncServerExchange client) implements Confirmer {
    private static final String APPROVE = "approve";
    // A required field, because some clients accept a form without fields by themselves.
    private static final Map<String, Object> FORM = Map.of(
            "type", "object",
            "properties", Map.of(APPROVE, Map.of("type", "boolean", "title", "Approve")),
            "required", List.of(APPROVE));

    /** The context, with a confirmer if the client can show a form. */
    static ToolContext offer(ToolContext context, McpAsyncServerExchange client) {
        ClientCapabilities declared = client.getClientCapabilities();
        ClientCapabilities.Elicitation modes = declared == null ? null : declared.elicitation();
        boolean showsForms = modes != null && (modes.form() != null || modes.url() == null);
        return showsForms ? context.withConfirmer(new Elicitation(client)) : context;
    }

    @Override
    public boolean confirm(ApprovalRequest request) throws InterruptedException {
        CompletableFuture<ElicitResult> asked = client.createElicitation(
                        ElicitFormRequest.builder(request.question(), FORM).build())
                .toFuture();
        try {
            ElicitResult answer = asked.get();
            return answer != null
                    && answer.action() == ElicitResult.Action.ACCEPT
                    && answer.content() != null
                    && Objects.equals(answer.content().get(APPROVE), true);
        } catch (ExecutionException unanswered) {
            return false;
        } finally {
            asked.cancel(false);
        }
    }
}
