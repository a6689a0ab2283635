package dev.cherrybridge.cli.mesh;

import picocli.CommandLine.Command;

/** The group of mesh commands. */
@Command(
        name = "mesh",
        description = "Exchange signed messages with other agents.",
        subcommands = {
            InitCommand.class,
            PeersCommand.class,
            SendCommand.class,
            InboxCommand.class,
            ReleaseCommand.class,
            DoctorCommand.class
        })
public final class MeshCommand {
    /** For picocli. */
    public MeshCommand() {}
}
