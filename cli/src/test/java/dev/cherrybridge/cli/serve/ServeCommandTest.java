package dev.cherrybridge.cli.serve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.cli.TestCli;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServeCommandTest {
    private static final String SCOPE = "/cherry-remote/api/scope";

    @TempDir
    Path scratch;

    private TestCli cli;

    @BeforeEach
    void open() throws IOException {
        cli = new TestCli(scratch).config("\uFEFFport: 0\r\n");
    }

    @Test
    void servesThePageTheApiAndMcpAndFollowsOtherCommands() throws Exception {
        Iterator<String> events;
        try (RunningCommand serve = new RunningCommand(cli, "serve")) {
            assertThat(serve.get("/").body()).contains("<title", "data-workspaces-editable=\"true\"");
            assertThat(serve.get("/mcp").statusCode()).isEqualTo(401);
            assertThat(cli.profile().resolve("mcp.token")).isNotEmptyFile();
            events = serve.events().filter(line -> line.startsWith("event")).iterator();

            cli.run("scope", "global");

            assertThat(events.next()).isEqualTo("event: scope-changed");
            assertThat(serve.get(SCOPE).body()).contains("\"global\"");
            assertThat(serve.err()).isEmpty();
        }
        assertThat(events.hasNext()).as("the stream ends in order").isFalse();
    }

    @Test
    void aPortInUseIsOneLine() throws IOException {
        try (ServerSocket taken = takePort()) {
            TestCli.Result result = cli.run("serve", "--port", String.valueOf(taken.getLocalPort()));

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out()).isEmpty();
            assertThat(result.err()).hasLineCount(1).contains("port " + taken.getLocalPort(), "--port");
        }
        assertThat(cli.run("serve", "--port", "65536").status()).isEqualTo(2);
    }

    @Test
    void badSettingsAreNamedAndStartNothing() throws IOException {
        assertThat(cli.config("port: 0\nhttp:\n\trequireToken: true\n")
                        .run("serve")
                        .err())
                .contains("line 3");
        assertThat(cli.config("port: 0\nhttp:\n  requireToken: maybe\n")
                        .run("serve")
                        .err())
                .contains("http.requireToken");
    }

    @Test
    void anUnusableTokenCostsMcpAloneUnlessTheApiRequiresIt() throws Exception {
        Files.createDirectory(cli.profile().resolve("mcp.token"));
        try (RunningCommand serve = new RunningCommand(cli, "serve")) {
            assertThat(serve.err()).contains("Serving without /mcp", "mcp.token");
            assertThat(serve.get("/mcp").statusCode()).isEqualTo(503);
            assertThat(serve.get(SCOPE).statusCode()).isEqualTo(200);
        }

        assertThat(cli.config("port: 0\nhttp: {requireToken: true}")
                        .run("serve")
                        .status())
                .isEqualTo(1);
    }

    @Test
    void aMeshPortInUseCostsTheMeshListenerAlone() throws Exception {
        try (ServerSocket taken = takePort()) {
            cli.config("port: 0\nmesh:\n  host: 127.0.0.1\n  port: " + taken.getLocalPort()
                    + "\n  agents:\n    ada: {}\n");
            try (RunningCommand serve = new RunningCommand(cli, "serve")) {
                assertThat(serve.err()).contains("Serving without the mesh listener", "mesh.port");
                assertThat(serve.get(SCOPE).statusCode()).isEqualTo(200);
            }
        }
    }

    @Test
    void aRequiredTokenAdmitsItsBearerOrTheCookieOfAOneUseLink() throws Exception {
        cli.config("port: 0\nhttp:\n  requireToken: true\n").interactive();
        try (RunningCommand serve = new RunningCommand(cli, "serve")) {
            String token = Files.readString(cli.profile().resolve("mcp.token")).strip();
            assertThat(serve.get(SCOPE).statusCode()).isEqualTo(401);
            assertThat(serve.get(SCOPE, "Authorization", "Bearer " + token + "x")
                            .statusCode())
                    .isEqualTo(401);
            assertThat(serve.get(SCOPE, "Authorization", "Bearer " + token).statusCode())
                    .isEqualTo(200);

            String link = serve.nextLine().replaceFirst(".* ", "");
            assertThat(serve.get(link + "x").statusCode()).isEqualTo(401);
            HttpResponse<String> signedIn = serve.get(link);
            String cookie = signedIn.headers().firstValue("Set-Cookie").orElseThrow();

            assertThat(cookie).contains("HttpOnly", "SameSite=Strict");
            assertThat(link + cookie).doesNotContain(token);
            assertThat(serve.get(SCOPE, "Cookie", "other=1; " + cookie.replaceFirst(";.*", ""))
                            .statusCode())
                    .isEqualTo(200);
            assertThat(serve.get(SCOPE, "Cookie", cookie.replaceFirst(";.*", "x"))
                            .statusCode())
                    .isEqualTo(401);
            assertThat(serve.get(link).statusCode()).isEqualTo(401);
        }
    }

    @Test
    void withoutATerminalTheLinkIsFetchedAndNeverLogged() throws Exception {
        cli.config("port: 0\nhttp:\n  requireToken: true\n");
        try (RunningCommand serve = new RunningCommand(cli, "serve")) {
            String link =
                    cli.run("serve", "--link", "--port", serve.port()).out().strip();

            assertThat(serve.get(link).statusCode()).isEqualTo(303);
            assertThat(serve.err())
                    .contains("serve --link --port " + serve.port())
                    .doesNotContain("code=");
        }
    }

    private static ServerSocket takePort() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    }
}
