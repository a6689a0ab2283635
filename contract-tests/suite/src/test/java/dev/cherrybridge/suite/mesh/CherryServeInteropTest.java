package dev.cherrybridge.suite.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.fake.FakeRun;
import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.suite.interop.InteropDesktop;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** A Cherry agent under a real {@code serve}, with the command line beside it. */
@Tag("interop")
@Timeout(300)
@ExtendWith(NettyLeakCheck.class)
class CherryServeInteropTest {
    @TempDir
    Path home;

    @Test
    void aDuplicateAndAKillInMidTurnLeaveOneRunAndOneAnswer() throws Exception {
        try (InteropDesktop desktop = InteropDesktop.options()
                        .autoApprove()
                        .latency(Duration.ofMillis(200))
                        .start();
                ServedProfile profile = new ServedProfile(home)) {
            join(profile, desktop.pairing(), "--agent", "agent-writer");
            // This desktop ends an echo at once. Without events, serve is seconds away from learning that.
            desktop.command("mute-events");
            SignedPost question = new SignedPost(Asker.question("q1"), Asker.KEY);
            int port = profile.serve();
            assertThat(question.to(port)).isEqualTo("delivered");
            assertThat(question.to(port)).isEqualTo("duplicate");
            while (runs(desktop).isEmpty()) {
                LockSupport.parkNanos(10_000_000);
            }
            profile.kill();
            assertThat(profile.run("mesh", "doctor")).contains("A turn of bob is under way");

            desktop.command("mute-events", Map.of("on", false));
            port = profile.serve();
            assertThat(question.to(port)).isEqualTo("duplicate");
            Envelope reply = profile.peers.nextReply();
            assertThat(reply)
                    .extracting(Envelope::from, Envelope::to, Envelope::ref)
                    .containsExactly("bob", "alice", "q1");
            assertThat(reply.body())
                    .isEqualTo("echo: [mesh from alice \u00b7 id q1 \u00b7 action do \u00b7 reply yes]\ntext of q1");
            assertThat(runs(desktop)).hasSize(1);

            assertThat(Asker.post(Asker.question("q2"), port)).isEqualTo("delivered");
            assertThat(profile.peers.nextReply().ref()).isEqualTo("q2");
            assertThat(runs(desktop).findValuesAsText("sessionId"))
                    .hasSize(2)
                    .containsOnly(runs(desktop).at("/0/sessionId").asText());
            assertThat(desktop.stats().path("invalidParams")).isEmpty();
        }
    }

    @Test
    void aRunThatOutlivesAKillIsAnsweredWhenItEnds() throws Exception {
        try (FakeDesktop desktop = FakeDesktop.builder()
                        .autoApprove(true)
                        .patience(Duration.ofMinutes(2))
                        .start();
                ServedProfile profile = new ServedProfile(home)) {
            desktop.runs().byHand();
            join(profile, desktop.pairing().invite(), "--agent", FakeDesktop.AGENT_ID);
            assertThat(Asker.post(Asker.question("q1"), profile.serve())).isEqualTo("delivered");
            FakeRun run = desktop.runs().awaitNext().say("before, ");
            profile.kill();
            desktop.traffic().awaitSubscriptions(0);

            assertThat(Asker.post(Asker.question("q1"), profile.serve())).isEqualTo("duplicate");
            desktop.traffic().awaitSubscriptions(1);
            run.say("and after").finish();

            assertThat(profile.peers.nextReply().body()).isEqualTo("before, and after");
            assertThat(desktop.runs().started()).hasSize(1);
        }
    }

    @Test
    void theBreakerYieldsToTheOwnerAndTheDesktopsUserAlone() throws Exception {
        try (InteropDesktop desktop = InteropDesktop.options().autoApprove().start();
                ServedProfile profile = new ServedProfile(home)) {
            String device = join(profile, desktop.pairing(), "--agent", "agent-writer", "--session", "session-short");
            int port = profile.serve();
            trip(profile, port, "a");
            profile.run("send", "session-short", "from this profile");
            profile.run(
                    "call",
                    "cherry_send",
                    "{\"device\":\"" + device + "\",\"sessionId\":\"session-short\",\"text\":\"so is this\"}");
            assertThat(Asker.post(Asker.task("refused"), port)).isEqualTo("runaway");
            assertThat(profile.run(1, "mesh", "doctor")).contains("The breaker of bob has tripped");

            assertThat(profile.run("mesh", "release")).contains("The breaker of bob is released");
            trip(profile, port, "b");

            desktop.command("local-run", Map.of("sessionId", "session-short", "text", "a person"));
            assertThat(Asker.post(Asker.question("c"), port)).isEqualTo("delivered");
            assertThat(profile.peers.nextReply().ref()).isEqualTo("c");
        }
    }

    private static void trip(ServedProfile profile, int port, String prefix) throws Exception {
        for (int i = 0; i < 4; i++) {
            assertThat(Asker.post(Asker.question(prefix + i), port)).isEqualTo("delivered");
            assertThat(profile.peers.nextReply().ref()).isEqualTo(prefix + i);
        }
        assertThat(Asker.post(Asker.task("refused"), port)).isEqualTo("runaway");
    }

    /** Pairs, makes bob an agent of that desktop, and returns its id. */
    private static String join(ServedProfile profile, String pairing, String... options) throws IOException {
        profile.run("pair", pairing);
        String device = Member.json(profile.run("call", "cherry_devices"))
                .findPath("deviceId")
                .asText();
        profile.run(Stream.concat(Stream.of("mesh", "init", "bob", "--device", device), Stream.of(options))
                .toArray(String[]::new));
        return device;
    }

    private static JsonNode runs(InteropDesktop desktop) {
        return desktop.command("executions").path("runs");
    }
}
