package dev.cherrybridge.suite.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.protocol.RecordChannel;
import dev.cherrybridge.testkit.FakeDesktopExtension;
import dev.cherrybridge.testkit.ManualScheduler;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitOptions;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.Listeners;
import dev.cherrybridge.transport.NoiseDialer;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(NettyLeakCheck.class)
class FakeDesktopExtensionTest {
    @RegisterExtension
    final FakeDesktopExtension cherry = FakeDesktopExtension.create();

    @Test
    void aRestartedBridgeKeepsItsPairing() throws InterruptedException {
        cherry.fake().contents().addSession("s-1");
        cherry.restartBridge();

        assertThat(send("Hi")).isEqualTo("echo: Hi");
        assertThat(cherry.fake().pairing().deviceIds()).containsExactly(cherry.deviceId());
    }

    @Test
    void manualTimeDrivesTheHeartbeat() throws InterruptedException {
        cherry.onManualTime().fake().contents().addSession("s-1");
        assertThat(send("Hi")).isEqualTo("echo: Hi");
        assertThat(cherry.fake().traffic().count("connection.ping")).isZero();

        cherry.time().advance(Duration.ofSeconds(21));

        assertThat(cherry.fake().traffic().awaitRequest("connection.ping", 1)).isNotNull();
    }

    @Test
    void settingsComeBeforeFirstUse() {
        cherry.fake();

        assertThatThrownBy(cherry::onManualTime).hasMessageContaining("before first use");
    }

    @Test
    void timersRunInOrderAtTheirOwnTime() {
        ManualScheduler time = new ManualScheduler();
        List<Long> ranAt = new ArrayList<>();
        Runnable note = () -> ranAt.add(time.nanoTime());
        time.schedule(Duration.ofNanos(30), note);
        time.schedule(Duration.ofNanos(10), () -> time.schedule(Duration.ofNanos(5), note));
        time.schedule(Duration.ofNanos(20), note).cancel();
        time.schedule(Duration.ofNanos(50), note);

        time.advance(Duration.ofNanos(40));

        assertThat(ranAt).containsExactly(15L, 30L);
        assertThat(time.pending()).containsExactly(Duration.ofNanos(10));
    }

    @Test
    void whatOneTestSetsIsGoneInTheNextOfASharedExtension() throws InterruptedException {
        try (FakeDesktopExtension shared = FakeDesktopExtension.create().withFake(fake -> fake.name("for all"))) {
            shared.beforeEach(null);
            shared.withFake(fake -> fake.name("for one")).onManualTime().allowBrokenRules();
            breakARule(shared);
            shared.afterEach(null);

            shared.beforeEach(null);
            assertThat(shared.desktop().device().displayName()).isEqualTo("for all");
            assertThatThrownBy(shared::time).hasMessageContaining("real time");
            breakARule(shared);
            assertThatThrownBy(() -> shared.afterEach(null)).isInstanceOf(AssertionError.class);
        }
    }

    @Test
    void aSleepMovesTheWallClockAloneAndATimerCanBeAwaited() {
        ManualScheduler time = new ManualScheduler();
        Instant before = time.now();
        CompletableFuture.runAsync(() -> time.schedule(Duration.ofSeconds(3), () -> {}));

        time.sleepMachine(Duration.ofHours(1));

        assertThat(time.awaitTimer(Duration.ofSeconds(1), Duration.ofSeconds(5)))
                .hasSeconds(3);
        assertThat(time.now()).isEqualTo(before.plus(Duration.ofHours(1)));
        assertThat(time.nanoTime()).isZero();
    }

    /** Sends a record that is no JSON, for which a desktop ends the link. */
    private static void breakARule(FakeDesktopExtension rig) {
        try (NoiseDialer dialer = NoiseDialer.builder(Identity.generate()).build()) {
            RecordChannel channel =
                    dialer.dial(rig.fake().endpoint(), rig.fake().identity()).join();
            CompletableFuture<Object> answered = new CompletableFuture<>();
            channel.listen(Runnable::run, Listeners.of(answered::complete, (code, reason) -> answered.complete(code)));
            channel.send(new byte[] {'?'});
            answered.join();
        }
    }

    private String send(String text) throws InterruptedException {
        return cherry.desktop()
                .send(SendRequest.of("s-1", text), WaitOptions.DEFAULT)
                .text();
    }
}
