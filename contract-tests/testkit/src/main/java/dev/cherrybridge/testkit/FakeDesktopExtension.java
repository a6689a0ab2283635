package dev.cherrybridge.testkit;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceStore;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.pool.archive.InMemoryDeviceStore;
import dev.cherrybridge.tools.client.Desktop;
import dev.cherrybridge.transport.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test a fresh fake desktop on loopback and a bridge that is paired with it, and closes both afterwards. The
 * test fails if the client broke one of the desktop's rules.
 *
 * <pre>{@code
 * @RegisterExtension
 * final FakeDesktopExtension cherry = FakeDesktopExtension.create();
 *
 * @Test
 * void survivesALostReply() throws InterruptedException {
 *     cherry.fake().contents().addSession("s-1");
 *     cherry.fake().faults().next("agent.messages.send").loseReply();
 *     assertEquals("echo: Hi", cherry.desktop().send(SendRequest.of("s-1", "Hi"), WaitOptions.DEFAULT).text());
 * }
 * }</pre>
 *
 * <p>Both start at first use, so a test can still change their settings before that; its changes end with it, in a
 * static field too. Outside JUnit Jupiter, as in a jqwik property, use it in try-with-resources. Thread-safe.
 */
public final class FakeDesktopExtension implements BeforeEachCallback, AfterEachCallback, AutoCloseable {
    private final List<Consumer<FakeDesktop.Builder>> fakeSettings = new ArrayList<>();
    private final List<Consumer<CherryBridge.Builder>> bridgeSettings = new ArrayList<>();
    private final Identity identity = Identity.generate();
    private DeviceStore store = new InMemoryDeviceStore();
    private boolean checksRules = true;
    private @Nullable ManualScheduler time;
    private @Nullable ExecutorService threads;
    private @Nullable FakeDesktop fake;
    private @Nullable CherryBridge bridge;
    private @Nullable Device device;
    private Runnable undoTestSettings = () -> {};

    private FakeDesktopExtension() {}

    /** The default desktop, whose agent echoes, and a bridge that keeps its pairing in memory, on real time. */
    public static FakeDesktopExtension create() {
        return new FakeDesktopExtension();
    }

    /** Changes the desktop's settings, before its first use. */
    public synchronized FakeDesktopExtension withFake(Consumer<FakeDesktop.Builder> settings) {
        requireUnstarted(fake, "desktop");
        fakeSettings.add(settings);
        return this;
    }

    /** Changes the bridge's settings, before its first use. */
    public synchronized FakeDesktopExtension withBridge(Consumer<CherryBridge.Builder> settings) {
        requireUnstarted(bridge, "bridge");
        bridgeSettings.add(settings);
        return this;
    }

    /** Puts both sides on one {@link #time()}, which stands still until the test moves it. */
    public synchronized FakeDesktopExtension onManualTime() {
        requireUnstarted(fake, "desktop");
        time = new ManualScheduler();
        return this;
    }

    /** Lets the test pass although the desktop killed a link or refused a request, as some faults make it do. */
    public synchronized FakeDesktopExtension allowBrokenRules() {
        checksRules = false;
        return this;
    }

    /** The clock of {@link #onManualTime()}. */
    public synchronized ManualScheduler time() {
        if (time == null) {
            throw new IllegalStateException("This test runs on real time; call onManualTime() first");
        }
        return time;
    }

    /** The fake's side: its contents, agents, faults and traffic. */
    public synchronized FakeDesktop fake() {
        if (fake == null) {
            FakeDesktop.Builder builder = FakeDesktop.builder().autoApprove(true);
            if (time != null) {
                builder.time(time);
            }
            fakeSettings.forEach(settings -> settings.accept(builder));
            fake = builder.start();
        }
        return fake;
    }

    /** The bridge, paired with {@link #fake()}. The extension closes it. */
    public synchronized CherryBridge bridge() {
        if (bridge == null) {
            bridge = newBridge();
        }
        if (device == null) {
            device = pair(bridge);
        }
        return bridge;
    }

    /** The id under which the bridge knows the fake. */
    public synchronized String deviceId() {
        bridge();
        return Objects.requireNonNull(device).deviceId();
    }

    /** The client's side: the fake as the typed client sees it. */
    public Desktop desktop() {
        return bridge().desktop(deviceId());
    }

    /** Closes the bridge and opens another that has only its identity and pairings, as a new process would. */
    public synchronized CherryBridge restartBridge() {
        bridge().close();
        bridge = null;
        return bridge();
    }

    @Override
    public synchronized void beforeEach(ExtensionContext context) {
        int fakeCount = fakeSettings.size();
        int bridgeCount = bridgeSettings.size();
        boolean checked = checksRules;
        boolean manual = time != null;
        undoTestSettings = () -> {
            fakeSettings.subList(fakeCount, fakeSettings.size()).clear();
            bridgeSettings.subList(bridgeCount, bridgeSettings.size()).clear();
            checksRules = checked;
            time = manual ? new ManualScheduler() : null;
        };
    }

    @Override
    public synchronized void afterEach(ExtensionContext context) {
        try {
            close();
        } finally {
            undoTestSettings.run();
        }
    }

    /**
     * Closes what was started. The next use starts afresh.
     *
     * @throws AssertionError if the client broke one of the desktop's rules
     */
    @Override
    public synchronized void close() {
        try (FakeDesktop closing = fake) {
            if (bridge != null) {
                bridge.close();
            }
            if (closing != null && checksRules) {
                closing.traffic().assertClean();
            }
        } finally {
            if (threads != null) {
                threads.shutdownNow();
            }
            store = new InMemoryDeviceStore();
            threads = null;
            fake = null;
            bridge = null;
            device = null;
        }
    }

    private CherryBridge newBridge() {
        CherryBridge.Builder builder = CherryBridge.builder().identity(identity).deviceStore(store);
        if (time != null) {
            if (threads == null) {
                threads = Executors.newCachedThreadPool();
            }
            builder.scheduler(time).executor(time.watching(threads));
        }
        bridgeSettings.forEach(settings -> settings.accept(builder));
        return builder.build();
    }

    private Device pair(CherryBridge client) {
        CompletableFuture<PairingOutcome> outcome =
                client.pool().pair(fake().pairing().invite(), "Test").outcome();
        PairingOutcome verdict = outcome.orTimeout(30, TimeUnit.SECONDS).join();
        if (verdict instanceof PairingOutcome.Approved approved) {
            return approved.device();
        }
        throw new AssertionError("Pairing with the fake desktop failed: " + verdict);
    }

    private static void requireUnstarted(@Nullable Object part, String name) {
        if (part != null) {
            throw new IllegalStateException("The " + name + " has started; change its settings before first use");
        }
    }
}
