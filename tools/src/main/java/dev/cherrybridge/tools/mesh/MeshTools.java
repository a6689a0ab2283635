package dev.cherrybridge.tools.mesh;

import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.tools.Tool;
import java.util.List;

/** The six tools through which a model uses a mesh. */
public final class MeshTools {
    private MeshTools() {}

    /** Returns the tools, and makes the mesh's health page count them. The mesh stays the caller's to close. */
    public static List<Tool> of(Mesh mesh) {
        List<Tool> tools = List.of(
                new ListTool(mesh),
                new SendTool(mesh),
                new InboxTool(mesh),
                new SyncTool(mesh),
                new RegisterTool(mesh),
                new DeregisterTool(mesh));
        mesh.announceTools(tools.size());
        return tools;
    }
}
