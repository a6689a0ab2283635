package dev.cherrybridge.cli.mesh;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.cli.Bridges;
import dev.cherrybridge.cli.CliCommand;
import dev.cherrybridge.cli.Invocation;
import dev.cherrybridge.cli.terminal.SafeText;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Explain why messages do not arrive. It contacts no peer.")
final class DoctorCommand implements CliCommand {
    record Report(boolean ok, List<Finding> findings) {}

    @Override
    public int run(Invocation invocation) throws IOException {
        List<Finding> findings = new ArrayList<>();
        try (ProfileMesh profile = ProfileMesh.require(invocation)) {
            findings.addAll(new SetupChecks(invocation, profile).run());
            findings.addAll(checkCherryAgents(invocation, profile));
            findings.addAll(new ListenerChecks(invocation, profile.mesh()).run());
        }
        boolean ok = findings.stream().noneMatch(Finding::fails);
        if (invocation.json()) {
            invocation.terminal().json(new Report(ok, findings));
        } else {
            findings.forEach(finding -> invocation
                    .terminal()
                    .println("%-5s  %s".formatted(finding.level(), SafeText.line(finding.message()))));
        }
        return ok ? DONE : FAILED;
    }

    private static List<Finding> checkCherryAgents(Invocation invocation, ProfileMesh profile) throws IOException {
        if (profile.cherryAgents().isEmpty()) {
            return List.of();
        }
        try (CherryBridge bridge = Bridges.builder(invocation).build()) {
            return profile.cherryAgents().stream()
                    .flatMap(agent -> new CherryChecks(invocation, agent).run(bridge.client()).stream())
                    .toList();
        }
    }
}
