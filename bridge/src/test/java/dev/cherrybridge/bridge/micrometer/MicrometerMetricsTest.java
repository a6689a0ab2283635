package dev.cherrybridge.bridge.micrometer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.pool.MetricsListener;
import dev.cherrybridge.pool.MetricsListener.ConnectFailure;
import dev.cherrybridge.pool.MetricsListener.Outcome;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MicrometerMetricsTest {
    private static final String METHOD = "agent.sessions.get";

    private final MeterRegistry registry = new SimpleMeterRegistry();
    private final MetricsListener metrics = new MicrometerMetrics(registry);

    @Test
    void everyMeasurementReachesItsMeter() {
        everything("device-1");
        metrics.onConnected("device-2", Duration.ofMillis(10));

        assertThat(millis("connects", "outcome", "connected")).isEqualTo(11);
        assertThat(millis("connects", "outcome", "identity-mismatch")).isEqualTo(2);
        assertThat(millis("connections.lifetime")).isEqualTo(3);
        assertThat(millis("budget.waits", "method", METHOD)).isEqualTo(4);
        assertThat(millis("requests", "method", METHOD, "outcome", "link-lost")).isEqualTo(5);
        assertThat(registry.get("cherry.bridge.retries")
                        .tags("method", METHOD, "cause", "link-lost")
                        .counter()
                        .count())
                .isEqualTo(1);
        assertThat(registry.get("cherry.bridge.connections.open").gauge().value())
                .isEqualTo(1);
    }

    @Test
    void moreDevicesMakeNoMoreMeters() {
        IntStream.range(0, 100).forEach(i -> everything("device-" + i));

        assertThat(registry.getMeters()).hasSize(7);
    }

    @Test
    void tagsKeepTwoBridgesApart() {
        MetricsListener first = new MicrometerMetrics(registry, Tag.of("bridge", "a"));
        MetricsListener second = new MicrometerMetrics(registry, Tag.of("bridge", "b"));

        first.onConnected("device-1", Duration.ofMillis(1));
        second.onConnectFailed("device-1", ConnectFailure.UNREACHABLE, Duration.ofMillis(2));

        assertThat(registry.get("cherry.bridge.connections.open")
                        .tag("bridge", "a")
                        .gauge()
                        .value())
                .isEqualTo(1);
        assertThat(registry.get("cherry.bridge.connections.open")
                        .tag("bridge", "b")
                        .gauge()
                        .value())
                .isZero();
        assertThat(millis("connects", "bridge", "b")).isEqualTo(2);
    }

    private void everything(String device) {
        metrics.onConnected(device, Duration.ofMillis(1));
        metrics.onConnectFailed(device, ConnectFailure.IDENTITY_MISMATCH, Duration.ofMillis(2));
        metrics.onDisconnected(device, Duration.ofMillis(3));
        metrics.onBudgetWait(device, METHOD, Duration.ofMillis(4));
        metrics.onRequest(device, METHOD, Outcome.LINK_LOST, Duration.ofMillis(5));
        metrics.onRetry(device, METHOD, Outcome.LINK_LOST);
    }

    private double millis(String name, String... tags) {
        return registry.get("cherry.bridge." + name).tags(tags).timer().totalTime(TimeUnit.MILLISECONDS);
    }
}
