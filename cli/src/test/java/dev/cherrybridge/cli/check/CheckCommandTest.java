package dev.cherrybridge.cli.check;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.cli.TestCli;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.fake.FakeMessage;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(NettyLeakCheck.class)
class CheckCommandTest {
    private final FakeDesktop desktop = FakeDesktop.builder().autoApprove(true).start();
    private TestCli cli;

    @BeforeEach
    void pair(@TempDir Path scratch) {
        desktop.contents()
                .addSession("private-id")
                .addMessages(
                        "private-id", FakeMessage.user("private words"), FakeMessage.assistant("private ".repeat(999)))
                .addStoredApproval("private-id", "Bash", "{\"command\":\"private\"}");
        cli = new TestCli(scratch);
        assertThat(cli.run("pair", desktop.pairing().invite()).status()).isZero();
    }

    @AfterEach
    void close() {
        desktop.close();
    }

    @Test
    void aNewFieldIsNamedAndPasses() {
        desktop.faults()
                .always("agent.sessions.get")
                .rewrite((params, result) -> result.withObject("/session").put("pinnedAt", "private"));

        TestCli.Result check = cli.run("check");

        assertThat(check.status()).as(check.out() + check.err()).isZero();
        assertThat(check.out())
                .contains(
                        "2.1.8 or later", "pageItems=100", "OK       agent.interactions.get", "result.session.pinnedAt")
                .doesNotContain("private", "127.0.0.1");
    }

    @Test
    void aDriftedHelloFailsByNameToo() {
        desktop.faults().always("connection.hello").rewrite((params, result) -> result.put("protocolVersion", "one"));

        TestCli.Result check = cli.run("check");

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out() + check.err())
                .contains("connection.hello", "protocolVersion")
                .doesNotContain("127.0.0.1");
    }

    @Test
    void aDriftedSchemaFailsByMethodAndPath() {
        desktop.faults()
                .always("agent.parts.list")
                .rewrite((params, result) -> ((ObjectNode) result.at("/items/0")).put("revision", 7));
        desktop.faults()
                .always("agent.messages.list")
                .rewrite((params, result) -> ((ObjectNode) result.at("/items/0")).put("role", "narrator"));

        TestCli.Result check = cli.run("check");

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out())
                .contains("result.items[].revision", "result.items[].role", "narrator")
                .contains("Failed: agent.messages.list, agent.parts.list.")
                .doesNotContain("private");
    }
}
