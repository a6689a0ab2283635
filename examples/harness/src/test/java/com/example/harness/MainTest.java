package com.example.harness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.fake.FakeDesktop;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MainTest {
    @Test
    void itRunsAJobFromAPairedProfile(@TempDir Path profile) throws InterruptedException {
        try (FakeDesktop desktop =
                FakeDesktop.builder().name("studio").autoApprove(true).start()) {
            try (CherryBridge bridge = CherryBridge.builder().dataDir(profile).build()) {
                bridge.pool()
                        .pair(desktop.pairing().invite(), "Harness")
                        .outcome()
                        .join();
            }

            Main.main(new String[] {profile.toString(), "studio", FakeDesktop.AGENT_ID, "job-1", "Fix the typo."});

            assertEquals("Fix the typo.", desktop.runs().started().get(0).text());
        }
    }
}
