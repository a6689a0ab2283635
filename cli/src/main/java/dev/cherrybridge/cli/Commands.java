package dev.cherrybridge.cli;

import java.util.List;

/** The commands, in the order of the help. Classes go by name, so that a run loads only the one it needs. */
final class Commands {
    static final List<Entry> ALL = List.of(
            // One line a command.
            new Entry("serve", "serve.ServeCommand"),
            new Entry("demo", "demo.DemoCommand"),
            new Entry("pair", "everyday.PairCommand"),
            new Entry("unpair", "everyday.UnpairCommand"),
            new Entry("devices", "everyday.DevicesCommand"),
            new Entry("agents", "everyday.AgentsCommand"),
            new Entry("sessions", "everyday.SessionsCommand"),
            new Entry("read", "everyday.ReadCommand"),
            new Entry("send", "everyday.SendCommand"),
            new Entry("ask", "everyday.AskCommand"),
            new Entry("call", "everyday.CallCommand"),
            new Entry("tools", "everyday.ToolsCommand"),
            new Entry("check", "check.CheckCommand"),
            new Entry("scope", "scope.ScopeCommand"),
            new Entry("mesh", "mesh.MeshCommand"),
            new Entry("mcp", "mcp.McpCommand"),
            new Entry("setup", "mcp.SetupCommand"),
            new Entry("doctor", "mcp.DoctorCommand"),
            new Entry("rotate-token", "mcp.RotateTokenCommand"),
            new Entry("service", "mcp.ServiceCommand"),
            new Entry("import-plugin", "plugin.ImportPluginCommand"));

    private Commands() {}

    /** A command's name, and its class relative to this package. */
    record Entry(String name, String className) {
        Class<?> load() throws ClassNotFoundException {
            return Class.forName(Commands.class.getPackageName() + "." + className);
        }
    }
}
