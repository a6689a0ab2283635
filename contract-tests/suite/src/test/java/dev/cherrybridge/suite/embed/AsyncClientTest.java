package dev.cherrybridge.suite.embed;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.fake.FakeRun;
import dev.cherrybridge.testkit.FakeDesktopExtension;
import dev.cherrybridge.tools.CherryException;
import dev.cherrybridge.tools.ErrorCode;
import dev.cherrybridge.tools.client.AsyncDesktop;
import dev.cherrybridge.tools.client.PageRequest;
import dev.cherrybridge.tools.client.Reply;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitAnswer;
import dev.cherrybridge.tools.client.WaitOptions;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

@ExtendWith(NettyLeakCheck.class)
class AsyncClientTest {
    private static final SendRequest HELLO = SendRequest.of("s-1", "Hello");

    @RegisterExtension
    final FakeDesktopExtension cherry = FakeDesktopExtension.create();

    @Test
    void eachFutureHasTheBlockingFormsResult() throws Exception {
        AsyncDesktop desktop = desktop();
        PageRequest page = PageRequest.DEFAULT;
        String session = desktop.create(FakeDesktop.AGENT_ID, null, "Plans", null)
                .get()
                .session()
                .sessionId();

        assertThat(desktop.send(SendRequest.of(session, "Hi"), WaitOptions.DEFAULT)
                        .get()
                        .text())
                .isEqualTo("echo: Hi");
        assertThat(desktop.agents(page).get()).isEqualTo(cherry.desktop().agents(page));
        assertThat(desktop.workspaces(FakeDesktop.AGENT_ID, page).get())
                .isEqualTo(cherry.desktop().workspaces(FakeDesktop.AGENT_ID, page));
        assertThat(desktop.sessions(null, null, page).get().items())
                .containsExactly(desktop.session(session).get());
        assertThat(desktop.read(session, page).get().messages()).hasSize(2);

        cherry.fake().runs().script(run -> run.askApproval("ls", "{}").awaitAnswer());
        String run =
                desktop.submit(SendRequest.of(session, "List")).get().receipt().executionId();
        assertThat(desktop.await(session, run, WaitOptions.DEFAULT).get().cards())
                .isEqualTo(desktop.cards(session, false, page).get().items())
                .hasSize(1);
        desktop.cancel(session, run, null).get();
        assertThat(desktop.await(session, run, WaitOptions.DEFAULT).get().status())
                .isEqualTo(WaitAnswer.Status.CANCELLED);
    }

    @Test
    void aRefusalFailsTheFutureAndIsNotThrown() {
        assertThatThrownBy(cherry.bridge().async().desktop("nobody").session("s-1")::get)
                .cause()
                .isInstanceOfSatisfying(
                        CherryException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.NOT_FOUND));
    }

    @Test
    void cancellingFreesTheThreadUninterruptedAndSendsNoQueuedCall() throws Exception {
        BlockingQueue<Runnable> queued = new LinkedBlockingQueue<>();
        cherry.withBridge(bridge -> bridge.asyncExecutor(queued::add));
        cherry.fake().contents().addSession("s-1").addSession("s-2");
        cherry.fake().runs().byHand();
        CompletableFuture<Reply> waiting = desktop().send(HELLO, WaitOptions.DEFAULT.withTimeout(Duration.ofDays(1)));
        CompletableFuture<Reply> behind = desktop().send(SendRequest.of("s-2", "Never"), WaitOptions.DEFAULT);
        FutureTask<Boolean> worker = new FutureTask<>(() -> {
            queued.take().run();
            queued.take().run();
            return Thread.currentThread().isInterrupted();
        });
        new Thread(worker).start();
        FakeRun run = cherry.fake().runs().awaitNext();

        behind.cancel(false);
        waiting.cancel(false);

        assertThat(worker.get(30, SECONDS)).as("left interrupted").isFalse();
        assertThat(run.status()).isEqualTo(FakeRun.Status.RUNNING);
        assertThat(cherry.fake().traffic().count("agent.messages.send")).isEqualTo(1);
    }

    @Test
    void waitsAreBoundedAndNeverHoldUpAShortCall() throws Exception {
        cherry.fake().contents().addSession("s-1");
        AsyncDesktop desktop = desktop();
        List<StepSubscriber> idle = Stream.generate(
                        () -> StepSubscriber.of(desktop.follow("s-1", null, Duration.ofDays(1)), 0))
                .limit(256)
                .toList();

        assertThatThrownBy(desktop.send(HELLO, WaitOptions.DEFAULT)::get)
                .hasCauseInstanceOf(RejectedExecutionException.class)
                .hasMessageContaining("256 waits are open");
        assertThat(desktop.session("s-1").get().sessionId()).isEqualTo("s-1");
        assertThat(cherry.fake().runs().started()).isEmpty();
        idle.forEach(StepSubscriber::cancel);
    }

    private AsyncDesktop desktop() {
        return cherry.bridge().async().desktop(cherry.deviceId());
    }
}
