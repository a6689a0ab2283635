package dev.cherrybridge.tools.mesh;

import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.tools.Tool;
import dev.cherrybridge.tools.ToolDefinition;

/** A tool over one mesh. */
abstract class MeshTool implements Tool {
    final Mesh mesh;
    private final ToolDefinition definition;

    MeshTool(Mesh mesh, ToolDefinition definition) {
        this.mesh = mesh;
        this.definition = definition;
    }

    @Override
    public final ToolDefinition definition() {
        return definition;
    }
}
