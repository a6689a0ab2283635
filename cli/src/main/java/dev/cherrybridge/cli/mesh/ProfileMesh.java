package dev.cherrybridge.cli.mesh;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.cli.CliException;
import dev.cherrybridge.cli.Invocation;
import dev.cherrybridge.cli.config.Config;
import dev.cherrybridge.mesh.IdentityStore;
import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.mesh.MeshBuilder;
import dev.cherrybridge.mesh.MeshDatabase;
import dev.cherrybridge.scope.Caller;
import dev.cherrybridge.tools.ToolContext;
import dev.cherrybridge.tools.ToolResult;
import dev.cherrybridge.tools.Toolbox;
import dev.cherrybridge.tools.mesh.MeshTools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/** The mesh that a profile configures, with a mailbox for each agent. It opens no file or socket before use. */
public final class ProfileMesh implements AutoCloseable {
    private final Mesh mesh;
    private final MeshDatabase database;
    private final IdentityStore store;

    private ProfileMesh(Mesh mesh, MeshDatabase database, IdentityStore store) {
        this.mesh = mesh;
        this.database = database;
        this.store = store;
    }

    /** The profile's mesh, if it has an agent. The caller closes it. A bad setting ends the command, and is named. */
    public static Optional<ProfileMesh> open(Invocation invocation) throws IOException {
        return open(invocation, invocation.config());
    }

    static Optional<ProfileMesh> open(Invocation invocation, Config config) throws IOException {
        MeshConfig settings = settings(invocation, config);
        if (!config.root().has("mesh")) {
            return Optional.empty();
        }
        try {
            MeshBuilder builder = settings.builder();
            if (settings.agentNames().isEmpty()) {
                return Optional.empty();
            }
            MeshDatabase database = settings.database();
            IdentityStore store = new IdentityStore(fleetRoot(invocation, settings));
            for (String name : settings.agentNames()) {
                builder.agent(settings.agent(name, database.mailbox(name)).build());
            }
            return Optional.of(new ProfileMesh(builder.peers(store).build(), database, store));
        } catch (IllegalArgumentException e) {
            throw CliException.failed(invocation.profile().configFile() + ", under mesh: " + e.getMessage() + ".");
        }
    }

    static ProfileMesh require(Invocation invocation) throws IOException {
        return open(invocation)
                .orElseThrow(() -> CliException.failed(
                        "This profile has no mesh agent. Make one with: cherry-bridge mesh init NAME"));
    }

    static MeshConfig settings(Invocation invocation, Config config) throws IOException {
        return new MeshConfig(config.root(), invocation.profile().directory().resolve("mesh"));
    }

    static Path fleetRoot(Invocation invocation, MeshConfig settings) {
        return settings.fleetRoot(
                invocation.environment().variable("MESH_FLEET_ROOT").map(invocation.environment()::resolve));
    }

    /** The mesh, which closes with this. */
    public Mesh mesh() {
        return mesh;
    }

    /** The file behind the mailboxes, which closes with this. */
    public MeshDatabase database() {
        return database;
    }

    IdentityStore store() {
        return store;
    }

    /** Runs a mesh tool as the owner, so that a command and a model get the same behaviour. */
    ObjectNode call(String tool, ObjectNode arguments) throws InterruptedException {
        ToolResult result = new Toolbox(MeshTools.of(mesh), caller -> false)
                .call(tool, arguments, ToolContext.of(new Caller.Owner()));
        if (result.isError()) {
            throw CliException.failed(result.json().path("message").asText());
        }
        return result.json();
    }

    @Override
    public void close() throws IOException {
        try (database) {
            mesh.close();
        }
    }
}
