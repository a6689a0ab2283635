package dev.cherrybridge.mcp;

import static dev.cherrybridge.tools.ToolDefinition.Effect.READ_ONLY;

import dev.cherrybridge.http.NettyServer;
import dev.cherrybridge.tools.CherryException;
import dev.cherrybridge.tools.ErrorCode;
import dev.cherrybridge.tools.Progress;
import dev.cherrybridge.tools.Toolbox;
import java.io.IOException;
import java.util.List;

/** The endpoint with the tools that the MCP conformance suite expects. Prints its URL, and ends with its stdin. */
final class ConformanceHost {
    private ConformanceHost() {}

    public static void main(String[] args) throws IOException {
        List<SmallTool> tools = List.of(
                new SmallTool("test_simple_text", READ_ONLY, (context, result) -> result.put("text", "simple")),
                new SmallTool("test_error_handling", READ_ONLY, (context, result) -> {
                    throw new CherryException(ErrorCode.PEER_FAULT, "On purpose.");
                }),
                new SmallTool("test_tool_with_progress", READ_ONLY, (context, result) -> {
                    for (String piece : List.of("a", "b", "c")) {
                        context.report(new Progress.Text(piece));
                        // The scenario prescribes this pause.
                        Thread.sleep(50);
                    }
                }));
        try (McpEndpoint endpoint = McpEndpoint.builder(new Toolbox(tools, caller -> true), "conformance")
                        .build();
                NettyServer server = NettyServer.builder(endpoint).start()) {
            System.out.println("http://127.0.0.1:" + server.address().getPort() + "/mcp");
            System.in.readAllBytes();
        }
    }
}
