package dev.cherrybridge.suite.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.fake.FakeRun;
import dev.cherrybridge.http.BridgeApi;
import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.scope.Caller;
import dev.cherrybridge.scope.ScopePolicy;
import dev.cherrybridge.testkit.FakeDesktopExtension;
import dev.cherrybridge.tools.CherryException;
import dev.cherrybridge.tools.ErrorCode;
import dev.cherrybridge.tools.client.Desktop;
import dev.cherrybridge.tools.client.PageRequest;
import dev.cherrybridge.tools.client.Reply;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitOptions;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.NoiseDialer;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@ExtendWith(NettyLeakCheck.class)
class LifecycleTest {
    private static final SendRequest HELLO = SendRequest.of("s-1", "Hello");

    @RegisterExtension
    final FakeDesktopExtension cherry = FakeDesktopExtension.create();

    @Test
    void buildingAndListingStartNoThreadAndWriteNoFile(@TempDir Path directory) {
        NewThreads threads = new NewThreads();

        try (CherryBridge bridge = CherryBridge.builder()
                        .dataDir(directory)
                        .discovery(true)
                        .build();
                BridgeApi api = bridge.http().build()) {
            assertThat(bridge.tools(new Caller.Owner()).list()).isNotEmpty();
            assertThat(bridge.client().devices()).isEmpty();
            bridge.async().desktop("studio");

            assertThat(threads.alive()).isEmpty();
            assertThat(directory).isEmptyDirectory();
        }
    }

    @Test
    void aPairedDesktopIsNotDialledBeforeItIsUsed() throws InterruptedException {
        cherry.bridge();
        cherry.restartBridge().client().devices();
        cherry.fake().traffic().awaitConnections(0);
        assertThat(cherry.fake().traffic().connectionsOpened()).isEqualTo(1);

        cherry.desktop().agents(PageRequest.DEFAULT);
        assertThat(cherry.fake().traffic().connectionsOpened()).isEqualTo(2);
    }

    @Test
    void closingInMidRunWakesTheWaitAndLeavesNoThreadOrSocket() {
        NewThreads threads = new NewThreads();
        cherry.fake().contents().addSession("s-1");
        cherry.fake().runs().byHand();
        CherryBridge bridge = cherry.bridge();
        CompletableFuture<Reply> waiting =
                bridge.async().desktop(cherry.deviceId()).send(HELLO, WaitOptions.DEFAULT);
        FakeRun run = cherry.fake().runs().awaitNext();
        assertThat(threads.alive()).isNotEmpty();

        bridge.close();

        assertThat(threads.alive()).isEmpty();
        assertThat(waiting).isDone();
        cherry.fake().traffic().awaitConnections(0);
        assertThat(run.status()).isEqualTo(FakeRun.Status.RUNNING);
    }

    @Test
    void closingFromAFuturesOwnCallbackDoesNotWaitForItself() throws Exception {
        cherry.fake().contents().addSession("s-1");
        cherry.fake().runs().byHand();
        CherryBridge bridge = cherry.bridge();
        CompletableFuture<Void> closed = bridge.async()
                .desktop(cherry.deviceId())
                .send(HELLO, WaitOptions.DEFAULT)
                .thenRun(bridge::close);

        cherry.fake().runs().awaitNext().finish();

        closed.get(30, TimeUnit.SECONDS);
        cherry.fake().traffic().awaitConnections(0);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theLastDiscoverySettingCounts(boolean switchedOff) {
        List<Device> sought = new CopyOnWriteArrayList<>();
        cherry.withBridge(bridge -> {
            bridge.discovery((device, found) -> {
                sought.add(device);
                return () -> {};
            });
            if (switchedOff) {
                bridge.discovery(false);
            }
        });
        cherry.bridge();
        cherry.fake().stop();

        cherry.restartBridge().pool().connectAll(Duration.ofSeconds(30)).join();
        cherry.bridge().close();

        assertThat(sought.isEmpty()).isEqualTo(switchedOff);
    }

    @Test
    void aCallAfterCloseFailsAtOnceAndStartsNothing() {
        NewThreads threads = new NewThreads();
        Desktop desktop = cherry.desktop();
        cherry.bridge().close();

        assertThatThrownBy(() -> desktop.send(HELLO, WaitOptions.DEFAULT))
                .isInstanceOfSatisfying(
                        CherryException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.DEVICE_UNAVAILABLE));
        assertThat(cherry.bridge().async().desktop(cherry.deviceId()).session("s-1"))
                .isCompletedExceptionally();
        assertThat(threads.alive()).isEmpty();
    }

    @Test
    @SuppressWarnings("deprecation") // Netty 4.1 has no successor to NioEventLoopGroup.
    void theHarnesssOwnThreadsDoTheWorkAndOutliveTheBridge() throws Exception {
        NewThreads threads = new NewThreads();
        EventLoopGroup loops = new NioEventLoopGroup(1, new DefaultThreadFactory("harness-io"));
        ExecutorService executor = Executors.newCachedThreadPool(new DefaultThreadFactory("harness-work"));
        try {
            cherry.withBridge(
                    bridge -> bridge.eventLoops(loops).executor(executor).asyncExecutor(executor));
            cherry.fake().contents().addSession("s-1");

            assertThat(cherry.bridge()
                            .async()
                            .desktop(cherry.deviceId())
                            .send(HELLO, WaitOptions.DEFAULT)
                            .get()
                            .text())
                    .isEqualTo("echo: Hello");
            assertThat(threads.alive())
                    .anyMatch(name -> name.startsWith("harness-io"))
                    .anyMatch(name -> name.startsWith("harness-work"))
                    .allMatch(name -> name.matches("harness-.*|cherry-bridge-timer.*|cherry-dialer-worker"));
            cherry.bridge().close();

            assertThat(threads.alive()).allMatch(name -> name.startsWith("harness-"));
            assertThat(loops.submit(() -> "running").get()).isEqualTo("running");
            assertThat(executor.submit(() -> "running").get()).isEqualTo("running");
        } finally {
            executor.shutdown();
            loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync();
        }
        assertThatThrownBy(CherryBridge.builder().identity(Identity.generate()).eventLoops(loops)::build)
                .hasMessageContaining("shut down");
    }

    @Test
    void aSuppliedDialerIsUsedAndLeftOpen() {
        Identity identity = Identity.generate();
        try (NoiseDialer dialer = NoiseDialer.builder(identity).build()) {
            try (CherryBridge bridge = CherryBridge.builder().dialer(dialer).build()) {
                assertThat(bridge.pool()
                                .pair(cherry.fake().pairing().invite(), "Test")
                                .outcome()
                                .join())
                        .isInstanceOf(PairingOutcome.Approved.class);
            }
            dialer.dial(cherry.fake().endpoint(), cherry.fake().identity())
                    .join()
                    .close();
        }
    }

    @Test
    void twoBridgesShareNeitherDevicesNorScopeNorFate() throws InterruptedException {
        cherry.fake().contents().addSession("s-1");
        Desktop first = cherry.desktop();

        try (CherryBridge second = CherryBridge.builder()
                .identity(Identity.generate())
                .scope(ScopePolicy.everyone())
                .build()) {
            assertThat(second.client().devices()).isEmpty();
            assertThat(second.tools(new Caller.Unplaced()).list()).isNotEmpty();
            assertThat(cherry.bridge().tools(new Caller.Unplaced()).list()).isEmpty();
            second.pool()
                    .pair(cherry.fake().pairing().invite(), "Second")
                    .outcome()
                    .join();
            assertThat(cherry.fake().traffic().connections()).isEqualTo(2);
        }

        assertThat(first.send(HELLO, WaitOptions.DEFAULT).text()).isEqualTo("echo: Hello");
        assertThat(cherry.fake().traffic().connectionsOpened()).isEqualTo(2);
    }
}
