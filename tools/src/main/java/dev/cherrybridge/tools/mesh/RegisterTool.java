package dev.cherrybridge.tools.mesh;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.mesh.MeshException;
import dev.cherrybridge.tools.Arguments;
import dev.cherrybridge.tools.Parameter;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.ToolDefinition;
import dev.cherrybridge.tools.ToolDefinition.Effect;
import dev.cherrybridge.tools.ToolResult;
import java.net.URI;

final class RegisterTool extends MeshTool {
    private static final Parameter<Long> TTL =
            Parameter.integer("ttl", "Seconds until the entry expires. Default: never.");
    private static final ToolDefinition DEFINITION = ToolDefinition.of(
            "mesh_register",
            Effect.ADDITIVE,
            "Publishes this agent's name, URL and public key in the mesh registry, so that peers can find it. "
                    + "Returns {state, name, url, detail}, where state is registered or error.",
            TTL);

    RegisterTool(Mesh mesh) {
        super(mesh, DEFINITION);
    }

    @Override
    public ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException {
        long ttl = arguments.find(TTL).orElse(0L);
        ObjectNode result = JsonNodeFactory.instance
                .objectNode()
                .put("state", "error")
                .put("name", mesh.self().name());
        if (ttl < 0 || ttl > Integer.MAX_VALUE) {
            return ToolResult.of(result.put("detail", "ttl must be from 0 to " + Integer.MAX_VALUE + " seconds"));
        }
        try {
            URI url = mesh.register(mesh.self().name(), (int) ttl);
            return ToolResult.of(result.put("state", "registered").put("url", url.toString()));
        } catch (MeshException e) {
            return ToolResult.of(result.put("detail", e.getMessage()));
        }
    }
}
