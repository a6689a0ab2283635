package dev.cherrybridge.suite.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.http.EventStream;
import dev.cherrybridge.http.NettyServer;
import dev.cherrybridge.http.Reply;
import dev.cherrybridge.http.Response;
import java.io.IOException;
import java.net.BindException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class NettyServerTest extends ServerContract {
    @Override
    Host host() {
        return Host.NETTY;
    }

    @Test
    void aWaitingHandlerHearsOffTheEventLoopThatItsClientHasGone() throws Exception {
        CompletableFuture<String> handledOn = new CompletableFuture<>();
        CompletableFuture<String> toldOn = new CompletableFuture<>();
        handler = request -> {
            request.clientGone()
                    .thenRun(() -> toldOn.complete(Thread.currentThread().getName()));
            handledOn.complete(Thread.currentThread().getName());
            return Reply.later(new CompletableFuture<>());
        };
        try (Wire wire = server.begin("GET", "/")) {
            assertThat(handledOn.get()).startsWith("cherry-bridge-http").doesNotContain("-io");
        }
        assertThat(toldOn.get()).startsWith("cherry-bridge-http").doesNotContain("-io");
    }

    @Test
    void aHeadThatNeverEndsIsClosed() throws Exception {
        try (Host.Running impatient = Host.NETTY.start(ECHO, Duration.ofMillis(100));
                Wire wire = new Wire(impatient.port())) {
            assertThat(wire.send("GET / HT").rest()).isEmpty();
        }
    }

    @Test
    void whatIsNotHttpGets400() throws IOException {
        for (String text : List.of("hello\r\n\r\n", "GET / HTTP/1.1\r\nX: " + "x".repeat(40_000) + "\r\n\r\n")) {
            try (Wire wire = new Wire(server.port())) {
                assertThat(wire.send(text).answer().refusal()).isEqualTo("400 invalid-request");
                assertThat(wire.rest()).isEmpty();
            }
        }
    }

    @Test
    void aClientThatSendsAllOfAnOversizedBodyStillReadsTheRefusal() throws IOException {
        handler = ECHO;
        assertThat(server.call("POST", "/", "x".repeat(8_000_000)).refusal()).isEqualTo("413 too-large");
    }

    @Test
    void aPipelinedRequestIsNotRunAndTheClientIsTold() throws IOException {
        AtomicInteger calls = new AtomicInteger();
        handler = request -> Response.json(200, String.valueOf(calls.incrementAndGet()));
        try (Wire wire = new Wire(server.port())) {
            assertThat(wire.send("GET / HTTP/1.1\r\nHost: a\r\n\r\n".repeat(2))
                            .answer()
                            .headers())
                    .containsEntry("Connection", "close");
            assertThat(wire.rest()).isEmpty();
        }
        assertThat(calls).hasValue(1);
    }

    @Test
    void connectionsPastTheLimitAreClosed() throws IOException {
        try (NettyServer small = NettyServer.builder(ECHO).maxConnections(10, 1).start();
                Wire first = new Wire(small.address().getPort());
                Wire second = new Wire(small.address().getPort())) {
            assertThat(second.rest()).isEmpty();
            assertThat(first.send("GET / HTTP/1.1\r\nHost: a\r\n\r\n").answer().status())
                    .isEqualTo(200);
        }
    }

    @Test
    void aPortInUseIsABindException() {
        assertThatThrownBy(() -> NettyServer.builder(ECHO).port(server.port()).start())
                .isInstanceOf(BindException.class);
    }

    @Test
    void closingEndsStreamsInOrder() throws Exception {
        BlockingQueue<EventStream> streams = serveStreams();
        Host.Running own = Host.NETTY.start(handler);
        CompletableFuture<Void> closed;
        try (Wire wire = own.begin("GET", "/")) {
            wire.answer();
            closed = CompletableFuture.runAsync(((NettyServer) own.server())::close);
            assertThat(wire.frame()).startsWith("event: first");
            assertThat(wire.frame()).isNull();
        }
        closed.get();
        assertThat(streams.take().ended().toCompletableFuture()).isDone();
    }
}
