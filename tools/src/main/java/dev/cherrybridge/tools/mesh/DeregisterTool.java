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

final class DeregisterTool extends MeshTool {
    private static final Parameter<String> AGENT =
            Parameter.text("agent", "The entry to remove, which must carry a local agent's key. Default: this agent.");
    private static final ToolDefinition DEFINITION = ToolDefinition.of(
            "mesh_deregister",
            Effect.DESTRUCTIVE,
            "Removes an entry from the mesh registry. Peers that already have the identity keep it. "
                    + "Returns {state, name, detail}, where state is removed or error.",
            AGENT);

    DeregisterTool(Mesh mesh) {
        super(mesh, DEFINITION);
    }

    @Override
    public ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException {
        String name = arguments.find(AGENT).orElse(mesh.self().name());
        ObjectNode result =
                JsonNodeFactory.instance.objectNode().put("state", "removed").put("name", name);
        try {
            mesh.deregister(name);
        } catch (MeshException e) {
            result.put("state", "error").put("detail", e.getMessage());
        }
        return ToolResult.of(result);
    }
}
