package dev.cherrybridge.cli.scope;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cherrybridge.cli.TestCli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScopeCommandTest {
    @TempDir
    Path scratch;

    private TestCli cli;

    @BeforeEach
    void open() throws IOException {
        cli = new TestCli(scratch);
        Files.createDirectories(scratch.resolve("shop/api"));
    }

    @Test
    void aNewProfileSaysThatNobodyHasTheToolsAndWhatToDo() {
        assertThat(cli.run("scope").out()).contains("Nobody has the tools", "scope add .");
        assertThat(cli.run("scope", "show")).isEqualTo(cli.run("scope"));
    }

    @Test
    void itsAdviceTicksTheSameProfile() {
        assertThat(cli.run("scope", "--profile", "work").out()).contains("cherry-bridge scope add . --profile work");
    }

    @Test
    void addTicksAndRemoveUndoesIt() throws IOException {
        assertThat(cli.run("scope", "add", ".").out())
                .contains("revision 1", scratch.toRealPath().toString(), "directory have the tools");
        assertThat(json("add", "./").path("workspaces")).hasSize(1);

        JsonNode after = json("remove", ".");

        assertThat(after.path("workspaces")).isEmpty();
        assertThat(after.path("staleWorkspaceIds")).isEmpty();
        assertThat(after.path("workingDirectoryInScope").asBoolean(true)).isFalse();
    }

    @Test
    void theTicksOutliveAGlobalScope() throws IOException {
        cli.run("scope", "add", "shop");

        assertThat(json("global").path("workingDirectoryInScope").asBoolean()).isTrue();
        JsonNode selected = json("selected");

        assertThat(selected.path("workingDirectoryInScope").asBoolean(true)).isFalse();
        assertThat(selected.at("/workspaces/0/ticked").asBoolean()).isTrue();
    }

    @Test
    void removingWarnsWhenAnOuterWorkspaceStillCoversIt() {
        cli.run("scope", "add", "shop");
        cli.run("scope", "add", "shop/api");

        assertThat(cli.run("scope", "remove", "shop/api").err()).contains("still has the tools");
    }

    @Test
    void aBadDirectoryIsRefusedAndChangesNothing() {
        assertThat(cli.run("scope", "add", "missing").err()).contains("missing is not a directory");
        assertThat(cli.run("scope", "remove", "shop").status()).isEqualTo(1);
        assertThat(cli.run("scope", "add", "").status()).isEqualTo(2);
        assertThat(cli.profile().resolve("scope.json")).doesNotExist();
    }

    @Test
    void aFileOfAnotherVersionStopsEvenTheRegistration() throws IOException {
        Files.writeString(Files.createDirectories(cli.profile()).resolve("scope.json"), "{\"version\": 2}");

        assertThat(cli.run("scope", "add", "shop").err()).contains("has version 2", "move it aside");
        assertThat(cli.profile().resolve("workspaces.json")).doesNotExist();
    }

    @Test
    void aDamagedFileIsReportedAndKept() throws IOException {
        Files.writeString(Files.createDirectories(cli.profile()).resolve("scope.json"), "{\n,");

        assertThat(cli.run("scope").err()).contains("not valid JSON at line 2");
        assertThat(cli.run("scope", "add", "shop").err()).contains("was damaged");
        assertThat(cli.profile().resolve("scope.json.corrupt")).hasContent("{\n,");
    }

    private JsonNode json(String... args) throws IOException {
        String[] all = Stream.concat(Stream.of("scope"), Stream.concat(Stream.of(args), Stream.of("--json")))
                .toArray(String[]::new);
        return new ObjectMapper().readTree(cli.run(all).out());
    }
}
