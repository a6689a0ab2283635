package com.example.spring;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.pool.Pairing;
import dev.cherrybridge.pool.PairingOutcome;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.boot.test.web.client.TestRestTemplate;
import org.springframework.test.annotation.DirtiesContext;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest(
        webEnvironment = SpringBootTest.WebEnvironment.RANDOM_PORT,
        properties = {"logging.level.root=warn", "spring.main.banner-mode=off"})
@DirtiesContext
class ApplicationTest {
    @TempDir
    static Path dataDir;

    @Autowired
    TestRestTemplate http;

    @Autowired
    CherryBridge bridge;

    @DynamicPropertySource
    static void settings(DynamicPropertyRegistry properties) {
        properties.add("cherry.data-dir", () -> dataDir.toString());
        properties.add("cherry.agent-id", () -> FakeDesktop.AGENT_ID);
    }

    @Test
    void theServletServesTheSettingsPage() {
        assertThat(http.getForObject("/cherry-remote/", String.class)).contains("Cherry Bridge</title>");
    }

    @Test
    void theModelReachesAPairedDesktopFromTheWorkspaceInScopeAlone() {
        try (FakeDesktop desktop = FakeDesktop.builder().autoApprove(true).start()) {
            assertThat(pair(desktop).outcome().join()).isInstanceOf(PairingOutcome.Approved.class);

            assertThat(ask("shop", "What is in stock?")).isEqualTo("The agent says: echo: What is in stock?");
            assertThat(ask("blog", "What is in stock?")).isEqualTo("I have no tool for that.");

            assertThat(desktop.runs().started()).hasSize(1);
            desktop.traffic().assertClean();
        }
    }

    /** Through the servlet, as the page does it. */
    private Pairing pair(FakeDesktop desktop) {
        JsonNode started = http.postForObject(
                "/cherry-remote/api/pair", Map.of("payload", desktop.pairing().invite()), JsonNode.class);
        return bridge.pool().pairing(started.required("claimId").asText()).orElseThrow();
    }

    private String ask(String workspace, String text) {
        return http.postForObject(
                        "/workspaces/{id}/ask", new AskController.Question(text), AskController.Answer.class, workspace)
                .text();
    }
}
