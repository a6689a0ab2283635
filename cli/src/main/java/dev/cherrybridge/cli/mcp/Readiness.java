package dev.cherrybridge.cli.mcp;

import dev.cherrybridge.cli.scope.ProfileScope;
import dev.cherrybridge.cli.terminal.ShellWords;
import dev.cherrybridge.pool.DeviceStoreException;
import dev.cherrybridge.pool.archive.FileDeviceStore;
import dev.cherrybridge.scope.Caller;
import java.nio.file.Path;

/** What an agent needs beyond a working chain, read from the profile's files. */
final class Readiness {
    private Readiness() {}

    static boolean hasDevices(McpProfile mcp) {
        try {
            return !FileDeviceStore.openReadOnly(mcp.config().dataDir()).load().isEmpty();
        } catch (DeviceStoreException damaged) {
            // The next step is pair, which explains it.
            return false;
        }
    }

    static boolean inScope(McpProfile mcp, Path directory) {
        return ProfileScope.of(mcp.profile()).policy().allows(new Caller.InDirectory(directory));
    }

    static String tickCommand(McpProfile mcp, Path directory) {
        return mcp.command("scope add " + ShellWords.quote(directory.toString()));
    }
}
