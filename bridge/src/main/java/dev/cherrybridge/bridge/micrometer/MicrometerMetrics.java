package dev.cherrybridge.bridge.micrometer;

import dev.cherrybridge.pool.MetricsListener;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Records a bridge's metrics in a Micrometer registry, under {@code cherry.bridge.*}.
 *
 * <pre>{@code
 * CherryBridge.builder().dataDir(directory).metrics(new MicrometerMetrics(registry)).build();
 * }</pre>
 *
 * <p>Tag values are method names and outcomes, both from fixed sets; no device or session is a tag. Thread-safe. Bridges
 * on one registry either share an instance, or have one each with different tags.
 */
public final class MicrometerMetrics implements MetricsListener {
    private static final String PREFIX = "cherry.bridge.";

    private final MeterRegistry registry;
    private final Tags common;
    private final AtomicInteger open = new AtomicInteger();

    /** Adds {@code tags} to every meter. The registry stays the caller's. */
    public MicrometerMetrics(MeterRegistry registry, Tag... tags) {
        this.registry = registry;
        this.common = Tags.of(tags);
        Gauge.builder(PREFIX + "connections.open", open, AtomicInteger::get)
                .tags(common)
                .strongReference(true)
                .register(registry);
    }

    @Override
    public void onConnected(String deviceId, Duration took) {
        open.incrementAndGet();
        time("connects", took, "outcome", "connected");
    }

    @Override
    public void onConnectFailed(String deviceId, ConnectFailure failure, Duration took) {
        time("connects", took, "outcome", text(failure));
    }

    @Override
    public void onDisconnected(String deviceId, Duration lasted) {
        open.decrementAndGet();
        time("connections.lifetime", lasted);
    }

    @Override
    public void onBudgetWait(String deviceId, String method, Duration waited) {
        time("budget.waits", waited, "method", method);
    }

    @Override
    public void onRequest(String deviceId, String method, Outcome outcome, Duration took) {
        time("requests", took, "method", method, "outcome", text(outcome));
    }

    @Override
    public void onRetry(String deviceId, String method, Outcome cause) {
        registry.counter(PREFIX + "retries", common.and("method", method, "cause", text(cause)))
                .increment();
    }

    private void time(String name, Duration took, String... tags) {
        registry.timer(PREFIX + name, common.and(tags)).record(took);
    }

    private static String text(Enum<?> value) {
        return value.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
