package dev.cherrybridge.suite.http;

import static dev.cherrybridge.suite.http.ApiRig.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.tools.client.CherryClient;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitOptions;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;

class DiagnosticsApiTest extends ApiTopic {
    @Test
    void theReportHasTheListedKeysAndDialsNothing() throws IOException {
        String id = rig.admit();

        JsonNode report = rig.get("/diagnostics").json();

        assertThat(report.fieldNames())
                .toIterable()
                .containsExactly(
                        "generatedAt",
                        "plugin",
                        "devices",
                        "sessions",
                        "stats",
                        "recentErrors",
                        "config",
                        "scope",
                        "contractDifferences");
        assertThat(report.path("devices"))
                .isEqualTo(json(
                        """
                [{'deviceId': '%s', 'displayName': 'studio', 'state': 'offline', 'enabled': true,
                  'hosts': ['127.0.0.1'], 'port': %s, 'desktopIdentity': '%s'}]""",
                        id,
                        rig.desktop.endpoint().port(),
                        rig.desktop.identity().fingerprint()));
        assertThat(report.path("stats"))
                .isEqualTo(json("{'connections': 0, 'sockets': 0, 'connectionsBuilt': 0, 'subscriptions': 0}"));
        assertThat(report.path("contractDifferences")).hasSize(6);
        assertThat(rig.desktop.traffic().connectionsOpened()).isZero();
    }

    @Test
    void aLiveConnectionAddsItsLimitsAndNoSecret() throws Exception {
        String payload = rig.desktop.pairing().invite();
        String run = rig.pair(payload);
        String code = rig.desktop.pairing().awaitClaim().verificationCode();
        rig.desktop.pairing().approve();
        rig.pool.pairing(run).orElseThrow().outcome().get();

        Wire.Answer report = rig.get("/diagnostics");

        assertThat(report.json().at("/devices/0/limits").fieldNames())
                .toIterable()
                .containsExactly("heartbeatMs", "subscriptions", "pageItems", "inFlightRequests");
        assertThat(report.json().at("/devices/0/messageSummaries").asInt()).isEqualTo(1);
        assertThat(report.json().at("/stats/sockets").asInt()).isEqualTo(1);
        assertThat(report.body())
                .doesNotContain(
                        Wire.json(payload).required("invitationSecret").asText(),
                        rig.desktop.identity().text(),
                        "\"" + code + "\"")
                .doesNotContainIgnoringCase("token");
    }

    @Test
    void aFollowedSessionIsListedWithoutItsText() throws Exception {
        String id = rig.admit();
        rig.desktop.contents().addSession("chat");
        new CherryClient(rig.pool).desktop(id).send(SendRequest.of("chat", "private words"), WaitOptions.DEFAULT);

        Wire.Answer report = rig.get("/diagnostics");

        assertThat(report.json().at("/sessions/0/deviceId").asText()).isEqualTo(id);
        assertThat(report.json().at("/sessions/0/cursor/sessionId").asText()).isEqualTo("chat");
        assertThat(report.json().at("/stats/subscriptions").asInt()).isEqualTo(1);
        assertThat(report.body()).doesNotContain("private words");
    }

    @Test
    void aSourceThatFailsCostsOnlyItsOwnSection() throws IOException {
        Files.writeString(rig.profile.resolve("devices.json"), "{broken");

        JsonNode report = rig.get("/diagnostics").json();

        assertThat(report.path("failedSources")).isEqualTo(json("['devices']"));
        assertThat(report.at("/recentErrors/0/reason").asText()).isEqualTo("ARCHIVE_QUARANTINED");
        assertThat(report.at("/scope/mode").asText()).isEqualTo("selected");
    }
}
