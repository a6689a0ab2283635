package dev.cherrybridge.suite.http;

import static dev.cherrybridge.suite.http.ApiRig.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.http.BridgeApi;
import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceStoreException;
import dev.cherrybridge.pool.Pool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class DeviceApiTest extends ApiTopic {
    @Test
    void listingDialsAndGivesRows() throws IOException {
        assertThat(rig.get("/devices").body()).isEqualTo("[]");
        String id = rig.admit();
        try (Wire events = rig.events()) {
            rig.get("/devices");
            events.event("device-state", has("state", "connected"));
        }

        assertThat(rig.get("/devices").json())
                .isEqualTo(json("""
                [{'deviceId': '%s', 'displayName': 'studio', 'state': 'connected', 'enabled': true,
                  'hosts': ['127.0.0.1'], 'port': %2$s, 'security': {'127.0.0.1': 'ws'}, 'ports': {'127.0.0.1': %2$s},
                  'forgottenHosts': []}]""", id, rig.desktop.endpoint().port()));
    }

    @Test
    void disablingClosesTheSocketEnablingDialsAndRemovingDisconnects() throws IOException {
        String device = "/devices/" + rig.admit();
        rig.get("/devices");
        rig.desktop.traffic().awaitConnections(1);

        assertThat(rig.call("PATCH", device, "{'enabled': false}")
                        .json()
                        .path("state")
                        .asText())
                .isEqualTo("disabled");
        rig.desktop.traffic().awaitConnections(0);
        rig.call("PATCH", device, "{'enabled': true}");
        rig.desktop.traffic().awaitConnections(1);

        assertThat(rig.call("DELETE", device, "").status()).isEqualTo(204);
        rig.desktop.traffic().awaitConnections(0);
        assertThat(rig.store.load()).isEmpty();
    }

    @Test
    void addressesAreReplacedMovedForgottenAndRemembered() throws IOException {
        String device = "/devices/" + rig.admit();

        JsonNode edited = rig.call(
                        "PATCH",
                        device,
                        "\uFEFF{'enabled': false, 'displayName': '<b>樱桃', 'hosts': [' LocalHost ', '[::1]'], 'port': 9}\r\n")
                .json();
        assertThat(edited.path("displayName").asText()).isEqualTo("<b>樱桃");
        assertThat(edited.path("ports")).isEqualTo(json("{'localhost': 9, '::1': 9}"));

        assertThat(rig.call("POST", device + "/forget", "{'hosts': ['::1']}")
                        .json()
                        .path("forgottenHosts"))
                .isEqualTo(json("['::1']"));
        assertThat(rig.call("POST", device + "/forget", "{'hosts': ['localhost']}")
                        .refusal())
                .isEqualTo("400 last-address");
        JsonNode remembered =
                rig.call("POST", device + "/remember", "{'hosts': ['::1']}").json();
        assertThat(remembered.path("forgottenHosts")).isEmpty();
        assertThat(remembered.path("hosts")).isEqualTo(json("['localhost']"));
    }

    @Test
    void badInputChangesNothing() throws IOException {
        String device = "/devices/" + rig.admit();
        List<Device> before = rig.store.load();

        for (String body : List.of(
                "",
                "{",
                "[]",
                "null",
                "{}",
                "{'enabled': false} x",
                "{'enabled': true, 'enabled': false}",
                "{'x': " + "[".repeat(50_000),
                "{'enabled': 'no'}",
                "{'enabled': null}",
                "{'displayName': ''}",
                "{'displayName': '" + "n".repeat(65) + "'}",
                "{'port': 0}",
                "{'port': 65536}",
                "{'port': 1.5}",
                "{'port': '80'}",
                "{'hosts': []}",
                "{'hosts': 'localhost'}",
                "{'hosts': [1]}",
                "{'displayName': 'ok', 'hosts': ['localhost', 'LOCALHOST']}",
                "{'hosts': ['" + "h".repeat(257) + "']}")) {
            assertThat(rig.call("PATCH", device, body).refusal()).as(body).isEqualTo("400 invalid-request");
        }
        assertThat(rig.call("POST", device + "/forget", "{}").refusal()).isEqualTo("400 invalid-request");
        try (Wire large = server.begin("PATCH", BridgeApi.PREFIX + device, "Content-Length: 1048577")) {
            assertThat(large.answer().refusal()).isEqualTo("400 invalid-request");
        }
        assertThat(rig.store.load()).isEqualTo(before);
    }

    @Test
    void aBodyOfExactlyOneMebibyteIsRead() throws IOException {
        String body = "{'displayName': 'big'}";

        assertThat(rig.call("PATCH", "/devices/" + rig.admit(), body + " ".repeat(1024 * 1024 - body.length()))
                        .status())
                .isEqualTo(200);
    }

    @Test
    void anIdIsDecodedAndMustBeExact() throws IOException {
        String id = rig.admit();

        for (String inexact : List.of("studio", id.substring(0, 8))) {
            assertThat(rig.call("DELETE", "/devices/" + inexact, "").refusal()).isEqualTo("404 not-found");
            assertThat(rig.call("POST", "/devices/" + inexact + "/remember", "{'hosts': ['::1']}")
                            .refusal())
                    .isEqualTo("404 not-found");
        }
        for (String malformed : List.of("%zz", "%ff")) {
            Wire.Answer answer = rig.call("DELETE", "/devices/" + malformed, "");
            assertThat(answer.status()).isEqualTo(400);
            // A servlet container refuses it first, in words of its own.
            if (host == Host.NETTY) {
                assertThat(answer.refusal()).isEqualTo("400 invalid-request");
            }
        }
        assertThat(rig.call("DELETE", "/devices/%" + Integer.toHexString(id.charAt(0)) + id.substring(1), "")
                        .status())
                .isEqualTo(204);
    }

    @Test
    void aDamagedArchiveIsReportedAndKept() throws IOException {
        Path file = Files.writeString(rig.profile.resolve("devices.json"), "{broken");

        Wire.Answer answer = rig.call("PATCH", "/devices/x", "{'enabled': false}");

        assertThat(answer.refusal()).isEqualTo("503 archive-quarantined");
        assertThat(answer.json().fieldNames())
                .toIterable()
                .containsExactly("error", "file", "corrupt", "recovery", "message");
        assertThat(Path.of(answer.json().path("corrupt").asText())).hasContent("{broken");
        assertThat(rig.get("/devices").refusal()).isEqualTo("503 archive-quarantined");
        assertThat(file).hasContent("{broken");
    }

    @Test
    void aStoreThatRefusesIsExplained() throws IOException {
        Files.writeString(rig.profile.resolve("devices.json"), "{\"schemaVersion\": 99, \"devices\": []}");

        assertThat(rig.call("PATCH", "/devices/x", "{'enabled': false}").refusal())
                .isEqualTo("400 invalid-device");
        assertThat(rig.get("/devices").refusal()).isEqualTo("500 internal-error");
    }

    @Test
    void devicesAreStillListedWhenTheIdentityIsLost() throws IOException {
        rig.admit();
        try (Pool keyless = Pool.builder(
                        () -> {
                            throw new DeviceStoreException("The key is gone.", null);
                        },
                        rig.store)
                .build()) {
            rig.serve(BridgeApi.builder(keyless, rig.scope));

            assertThat(rig.get("/devices").json().at("/0/problem").asText()).isEqualTo("The key is gone.");
        }
    }
}
