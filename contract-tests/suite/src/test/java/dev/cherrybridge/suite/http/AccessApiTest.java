package dev.cherrybridge.suite.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.http.BridgeApi;
import dev.cherrybridge.http.Reply;
import dev.cherrybridge.http.Request;
import dev.cherrybridge.http.Response;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class AccessApiTest extends ApiTopic {
    private static final List<String> ROUTES = List.of(
            "GET /devices",
            "PATCH /devices/x",
            "DELETE /devices/x",
            "POST /devices/x/forget",
            "POST /devices/x/remember",
            "GET /scope",
            "PUT /scope",
            "POST /pair",
            "GET /events",
            "GET /diagnostics",
            "GET /missing");

    @Test
    void theFenceComesFirstOnEveryRouteAndOnThePage() throws IOException {
        for (String route : ROUTES) {
            String[] parts = route.split(" ", 2);
            assertThat(rig.call(parts[0], parts[1], "{bad", "Host: evil.example")
                            .refusal())
                    .as(route)
                    .isEqualTo("403 forbidden");
        }
        assertThat(server.get("/", "Host: evil.example").refusal()).isEqualTo("403 forbidden");
    }

    @Test
    void aRequestWithoutHostIsRefused() throws IOException {
        try (Wire wire = new Wire(server.port())) {
            wire.send("GET " + server.contextPath() + BridgeApi.PREFIX + "/scope HTTP/1.0\r\n\r\n");
            assertThat(wire.answer().refusal()).isEqualTo("403 forbidden");
        }
    }

    @Test
    void loopbackPassesInEverySpellingAndNothingElseDoes() throws IOException {
        for (String name : List.of(
                "localhost", "LocalHost:1", "127.9.9.9:80", "[::1]:23340", "[::ffff:127.0.0.1]", "[::ffff:7f00:1]:9")) {
            assertThat(rig.get("/scope", "Host: " + name).status()).as(name).isEqualTo(200);
        }
        for (String name :
                List.of("127.0.0.1.evil.example", "192.0.2.1", "[::2]:80", "[::ffff:192.0.2.1]", "0.0.0.0")) {
            assertThat(rig.get("/scope", "Host: " + name).refusal()).as(name).isEqualTo("403 forbidden");
        }
    }

    @Test
    void otherSitesAndOriginsAreRefused() throws IOException {
        String host = "Host: [::1]:9";
        assertThat(rig.get("/scope", host, "Origin: http://[::1]:9", "Sec-Fetch-Site: same-origin")
                        .status())
                .isEqualTo(200);
        assertThat(rig.get("/scope", host, "Origin: http://[::1]:9", "Sec-Fetch-Site: cross-site")
                        .refusal())
                .isEqualTo("403 forbidden");
        for (String origin : List.of("http://[::1]:8", "http://localhost:9", "https://evil.example", "null")) {
            assertThat(rig.get("/scope", host, "Origin: " + origin).refusal())
                    .as(origin)
                    .isEqualTo("403 forbidden");
        }
    }

    @Test
    void aDeclaredHostNeedsAnAuthorizerWhichIsAskedAfterTheFence() throws IOException {
        BridgeApi.Builder remote =
                BridgeApi.builder(rig.pool, rig.scope).declaredHosts("any.example", "one.example:8443", "[fd00::1]");
        assertThatThrownBy(remote::build).hasMessageContaining("Set an authorizer");
        rig.serve(remote.authorizer(request -> request.header("X-Role").equals(Optional.of("owner"))));

        for (String name : List.of("any.example:1", "one.example:8443", "[fd00::1]:2")) {
            assertThat(rig.get("/scope", "Host: " + name, "X-Role: owner").status())
                    .as(name)
                    .isEqualTo(200);
        }
        assertThat(rig.get("/scope", "Host: one.example:8444", "X-Role: owner").refusal())
                .isEqualTo("403 forbidden");
        for (String route : ROUTES) {
            String[] parts = route.split(" ", 2);
            assertThat(rig.call(parts[0], parts[1], "").refusal()).as(route).isEqualTo("401 unauthorized");
        }
    }

    @Test
    void anAuthorizerThatFailsLetsNobodyIn() throws IOException {
        rig.serve(BridgeApi.builder(rig.pool, rig.scope).authorizer(request -> {
            throw new IllegalStateException();
        }));

        assertThat(rig.get("/scope").refusal()).isEqualTo("500 internal-error");
    }

    @Test
    void withoutAnAuthorizerAPeerOnTheLanCannotClaimToBeLocal() throws IOException {
        InetSocketAddress lan = new InetSocketAddress(InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 7}), 9);

        Reply reply = rig.api()
                .handle(new Request(
                        "GET",
                        BridgeApi.PREFIX + "/scope",
                        "",
                        Map.of("Host", "localhost"),
                        lan,
                        lan,
                        new CompletableFuture<>()));

        assertThat(((Response) reply).status()).isEqualTo(403);
    }

    @Test
    void anUnknownRouteOrMethodIsNamed() throws IOException {
        assertThat(rig.get("/devices/x/more").refusal()).isEqualTo("404 not-found");
        assertThat(server.get("/elsewhere").refusal()).isEqualTo("404 not-found");
        assertThat(server.call("POST", "/", "").refusal()).isEqualTo("405 method-not-allowed");
        Wire.Answer wrong = rig.call("POST", "/scope", "{}");
        assertThat(wrong.refusal()).isEqualTo("405 method-not-allowed");
        assertThat(wrong.headers()).containsEntry("Allow", "GET, PUT").containsEntry("Cache-Control", "no-store");
    }

    @Test
    void thePageLoadsOnlyItsOwnFilesAndCannotBeFramed() throws IOException {
        for (String path : List.of("/", "/cherry-remote", "/cherry-remote/")) {
            Wire.Answer page = server.get(path);
            assertThat(page.headers().get("Content-Security-Policy"))
                    .contains("default-src 'none'", "frame-ancestors 'none'")
                    .doesNotContain("unsafe");
            List<String> links = Pattern.compile("(?:src|href)=\"([^#\"]+)\"")
                    .matcher(page.body())
                    .results()
                    .map(link -> link.group(1))
                    .toList();
            assertThat(links).isNotEmpty();
            for (String link : links) {
                assertThat(server.get(URI.create(path).resolve(link).toString()).status())
                        .as(link)
                        .isEqualTo(200);
            }
        }
        assertThat(server.get("/cherry-remote/assets/app.js").headers().get("Content-Type"))
                .startsWith("text/javascript");
        assertThat(server.get("/cherry-remote/assets/../BridgeApi.class").status())
                .isEqualTo(404);
    }

    @Test
    void everyModuleThatThePageImportsIsServed() throws IOException {
        List<String> modules = new ArrayList<>(List.of("app.js"));
        for (int i = 0; i < modules.size(); i++) {
            Wire.Answer module = server.get("/cherry-remote/assets/" + modules.get(i));
            assertThat(module.status()).as(modules.get(i)).isEqualTo(200);
            Pattern.compile("from '\\./(.+)'")
                    .matcher(module.body())
                    .results()
                    .map(found -> found.group(1))
                    .filter(name -> !modules.contains(name))
                    .forEach(modules::add);
        }
        assertThat(modules).contains("i18n.js", "zh.js");
    }
}
