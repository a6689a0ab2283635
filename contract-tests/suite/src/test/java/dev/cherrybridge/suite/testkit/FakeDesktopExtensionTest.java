package dev.cherrybridge.suite.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.testkit.FakeDesktopExtension;
import dev.cherrybridge.testkit.ManualScheduler;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitOptions;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

    private String send(String text) throws InterruptedException {
        return cherry.desktop()
                .send(SendRequest.of("s-1", text), WaitOptions.DEFAULT)
                .text();
    }
}
