package dev.cherrybridge.tools.mesh;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.mesh.MeshException;
import dev.cherrybridge.mesh.SyncResult;
import dev.cherrybridge.tools.Arguments;
import dev.cherrybridge.tools.Parameter;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.ToolDefinition;
import dev.cherrybridge.tools.ToolDefinition.Effect;
import dev.cherrybridge.tools.ToolResult;
import java.util.Optional;

final class SyncTool extends MeshTool {
    private static final Parameter<String> AGENT = Parameter.text("agent", "The one peer to copy. Default: all.");
    private static final ToolDefinition DEFINITION = ToolDefinition.of(
            "mesh_sync",
            Effect.ADDITIVE,
            "Copies peers from the mesh registry into the local cache, after which messages can be exchanged with them. "
                    + "Returns {synced, failed, cacheDir, detail}. A key that is already known is never replaced.",
            AGENT);

    SyncTool(Mesh mesh) {
        super(mesh, DEFINITION);
    }

    @Override
    public ToolResult call(Arguments arguments, ToolContext context) throws InterruptedException {
        Optional<String> name = arguments.find(AGENT);
        ObjectNode result = JsonNodeFactory.instance.objectNode();
        ArrayNode synced = result.putArray("synced");
        ArrayNode failed = result.putArray("failed");
        try {
            SyncResult done = name.isPresent() ? mesh.sync(name.get()) : mesh.sync();
            done.synced().forEach(synced::add);
            done.failed().forEach(failed::add);
            result.put("cacheDir", done.cacheDir().toString());
        } catch (MeshException e) {
            failed.add(e.getMessage());
            result.put("detail", e.getMessage());
        }
        return ToolResult.of(result);
    }
}
