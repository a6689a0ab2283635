package dev.cherrybridge.suite.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.http.EventStream;
import dev.cherrybridge.http.Handler;
import dev.cherrybridge.http.Reply;
import dev.cherrybridge.http.Request;
import dev.cherrybridge.http.Response;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;

/** What a handler may rely on, whichever server runs it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(NettyLeakCheck.class)
abstract class ServerContract {
    static final Handler ECHO = request -> Reply.afterBody(16, body -> Response.of(200, "text/plain", body));

    volatile Handler handler;
    Host.Running server;

    abstract Host host();

    @BeforeAll
    void start() throws Exception {
        server = host().start(request -> handler.handle(request));
    }

    @AfterAll
    void stop() throws Exception {
        server.close();
    }

    @Test
    void theHandlerSeesTheHeadAsSent() throws Exception {
        CompletableFuture<Request> seen = new CompletableFuture<>();
        handler = request -> {
            seen.complete(request);
            return Response.empty(204).withHeader("X-Answer", "yes");
        };

        Wire.Answer answer = server.call("PATCH", "/a%20b?key=v%26", "", "X-Twice: 1", "x-twice: 2");

        assertThat(answer.status()).isEqualTo(204);
        assertThat(answer.headers()).containsEntry("X-Answer", "yes").containsEntry("Cache-Control", "no-store");
        assertThat(seen.get()).hasToString("PATCH /a%20b");
        assertThat(seen.get().query()).isEqualTo("key=v%26");
        assertThat(seen.get().header("X-TWICE")).contains("1, 2");
        assertThat(seen.get().remoteAddress().getAddress().isLoopbackAddress()).isTrue();
        assertThat(seen.get().localAddress().getPort()).isEqualTo(server.port());
    }

    @Test
    void oneConnectionServesRequestAfterRequest() throws IOException {
        handler = ECHO;
        try (Wire wire = server.begin("POST", "/", "Transfer-Encoding: chunked")) {
            assertThat(wire.send("3\r\n樱\r\n3\r\n桃\r\n0\r\n\r\n").answer().body())
                    .isEqualTo("樱桃");
            wire.send("POST " + server.contextPath() + "/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 16\r\n\r\n"
                    + "x".repeat(16));
            assertThat(wire.answer().body()).hasSize(16);
        }
    }

    @Test
    void aRefusalDoesNotWaitForTheBody() throws IOException {
        handler = request -> Response.error(403, "forbidden", "No.");
        try (Wire wire = server.begin("POST", "/", "Content-Length: 999999", "Expect: 100-continue")) {
            assertThat(wire.answer().refusal()).isEqualTo("403 forbidden");
        }
    }

    @Test
    void aClientThatAsksIsToldToContinue() throws IOException {
        handler = ECHO;
        try (Wire wire = server.begin("POST", "/", "Content-Length: 2", "Expect: 100-continue")) {
            assertThat(wire.answer().status()).isEqualTo(100);
            assertThat(wire.send("hi").answer().body()).isEqualTo("hi");
        }
    }

    @Test
    void aBodyPastTheLimitIsRefusedBeforeItEnds() throws IOException {
        handler = ECHO;
        try (Wire declared = server.begin("POST", "/", "Content-Length: 17");
                Wire endless = server.begin("POST", "/", "Transfer-Encoding: chunked")) {
            assertThat(declared.answer().refusal()).isEqualTo("413 too-large");
            assertThat(endless.send("11\r\n" + "x".repeat(17) + "\r\n").answer().refusal())
                    .isEqualTo("413 too-large");
        }
    }

    @Test
    void aSlowBodyIsCutOff() throws Exception {
        try (Host.Running impatient = host().start(ECHO, Duration.ofMillis(700));
                Wire wire = impatient.begin("POST", "/", "Content-Length: 10")) {
            assertThat(wire.send("half").answer().refusal()).isEqualTo("408 timeout");
            assertThat(wire.rest()).isEmpty();
        }
    }

    @Test
    void aFailureIs500AndKeepsItsMessageToItself() throws IOException {
        RuntimeException failure = new IllegalStateException("secret");
        for (Handler failing : List.<Handler>of(
                request -> {
                    throw failure;
                },
                request -> Reply.later(CompletableFuture.failedFuture(failure)),
                request -> Reply.afterBody(1, body -> ECHO.handle(request)))) {
            handler = failing;
            Wire.Answer answer = server.get("/");
            assertThat(answer.refusal()).isEqualTo("500 internal-error");
            assertThat(answer.body()).doesNotContain("secret");
        }
    }

    @Test
    void aLaterResponseIsSentFromAnyThread() throws Exception {
        BlockingQueue<CompletableFuture<Response>> pending = new LinkedBlockingQueue<>();
        handler = request -> {
            CompletableFuture<Response> response = new CompletableFuture<>();
            pending.add(response);
            return Reply.later(response);
        };
        try (Wire wire = server.begin("GET", "/")) {
            pending.take().complete(Response.json(202, "{}"));
            assertThat(wire.answer().status()).isEqualTo(202);
        }
    }

    @Test
    void hundredsOfStreamsHoldNoThread() throws Exception {
        BlockingQueue<EventStream> streams = serveStreams();
        List<Wire> wires = new ArrayList<>();
        for (int i = 0; i < 250; i++) {
            Wire wire = server.begin("POST", "/", "Content-Length: 1").send("x");
            assertThat(wire.answer().headers().get("Content-Type")).startsWith("text/event-stream");
            wires.add(wire);
        }
        for (Wire wire : wires) {
            EventStream stream = streams.take();
            stream.send("last", "two\nlines");
            stream.close();
            assertThat(stream.send("late", "")).isFalse();
            assertThat(wire.frame()).isEqualTo("event: first\ndata: 1");
            assertThat(wire.frame()).isEqualTo("event: last\ndata: two\ndata: lines");
            assertThat(wire.frame()).isNull();
            stream.ended().toCompletableFuture().get();
            wire.close();
        }
    }

    @Test
    void aStalledReaderIsDroppedAndHoldsUpNobody() throws Exception {
        BlockingQueue<EventStream> streams = serveStreams();
        try (Wire stalled = server.begin("GET", "/")) {
            stalled.answer();
            EventStream stream = streams.take();
            String data = "x".repeat(32 * 1024);
            int sent = 0;
            while (sent < 4096 && stream.send("bulk", data)) {
                sent++;
            }
            assertThat(sent).isLessThan(4096);
            stream.ended().toCompletableFuture().get();
            handler = ECHO;
            assertThat(server.call("POST", "/", "alive").body()).isEqualTo("alive");
        }
    }

    @Test
    void aHandlerLearnsThatItsClientHasGone() throws Exception {
        EventStream stream = new EventStream(1024 * 1024);
        CompletableFuture<Void> gone = new CompletableFuture<>();
        handler = request -> {
            request.clientGone().thenAccept(gone::complete);
            return Response.events(stream);
        };
        try (Wire wire = server.begin("GET", "/")) {
            wire.answer();
        }
        // A servlet container notices only when it writes.
        while (host() == Host.SERVLET && stream.heartbeat()) {
            Thread.onSpinWait();
        }
        gone.get();
        stream.ended().toCompletableFuture().get();
    }

    BlockingQueue<EventStream> serveStreams() {
        BlockingQueue<EventStream> streams = new LinkedBlockingQueue<>();
        handler = request -> Reply.afterBody(1, body -> {
            EventStream stream = new EventStream(256 * 1024);
            stream.send("first", "1");
            streams.add(stream);
            return Response.events(stream);
        });
        return streams;
    }
}
