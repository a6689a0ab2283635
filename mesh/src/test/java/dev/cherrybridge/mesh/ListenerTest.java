package dev.cherrybridge.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ListenerTest {
    private static final String POST = "POST /mesh/receive HTTP/1.1\r\nHost: x\r\n";

    private Rig rig = new Rig();

    @AfterEach
    void stop() {
        rig.mesh.close();
    }

    @Test
    void answersInJsonThatIsNotCached() throws IOException {
        listen(Duration.ofMinutes(1));
        assertThat(exchange(signed(Rig.fromAlice("a"))))
                .startsWith("HTTP/1.1 200")
                .containsIgnoringCase("cache-control: no-store")
                .containsIgnoringCase("content-type: application/json")
                .endsWith("\"delivery_id\":\"a\"}");
        assertThat(exchange("GET /mesh/health/?x HTTP/1.1\r\n\r\n")).contains("\"healthy\"");
        assertThat(exchange("GET /mesh/receive HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 404");
        assertThat(exchange("HEAD /mesh/health HTTP/1.1\r\n\r\n")).startsWith("HTTP/1.1 404");
    }

    @Test
    void aSenderOfTooMuchStillGetsItsAnswer() throws IOException {
        listen(Duration.ofMinutes(1));
        String megabyte = "x".repeat(1 << 20);
        assertThat(exchange(POST + "Content-Length: 1048576\r\n\r\n" + megabyte))
                .startsWith("HTTP/1.1 413");
        assertThat(exchange(POST + "Transfer-Encoding: chunked\r\n\r\n100000\r\n" + megabyte + "\r\n0\r\n\r\n"))
                .startsWith("HTTP/1.1 413");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "POS",
                POST + "X-Slow: ",
                POST + "Content-Length: 99\r\n\r\n{",
                POST + "Transfer-Encoding: chunked\r\n\r\n1",
                POST + "Content-Length: 999999999\r\n\r\n"
            })
    void aStalledRequestIsCutOff(String start) throws IOException {
        listen(Duration.ofMillis(100));
        assertThat(exchange(start)).doesNotContain("HTTP/1.1 200");
        assertThat(System.getProperty("sun.net.httpserver.maxReqTime")).isNull();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'X-Endless: '|a|1",
                "'X-Endless: '|a|8192",
                "''|'A: b\r\n'|999",
                "'Content-Length: 999999999999\r\n\r\n'|a|8192",
                "'Transfer-Encoding: chunked\r\n\r\n'|'1\r\na\r\n'|999"
            })
    void anEndlessRequestIsCutOff(String start, String piece, int atOnce) throws IOException {
        listen(Duration.ofMillis(200));
        byte[] more = piece.repeat(atOnce).getBytes(UTF_8);
        try (Socket socket = connect(POST + start)) {
            assertThatThrownBy(() -> {
                        while (!Thread.currentThread().isInterrupted()) {
                            socket.getOutputStream().write(more);
                        }
                    })
                    .isInstanceOf(SocketException.class);
        }
    }

    @Test
    void theHostIsNotInterruptedWhenTheLimitPasses() throws Exception {
        try (ReadWatchdog watchdog = new ReadWatchdog(Duration.ofMillis(1))) {
            AtomicReference<Boolean> interrupted = new AtomicReference<>();
            watchdog.watch(() -> interrupted.set(watchdog.unwatched(() -> {
                // A later alarm has rung by the time this returns, so ours would have too.
                CompletableFuture.runAsync(() ->
                                watchdog.watch(() -> assertThatThrownBy(() -> new CountDownLatch(1).await())
                                        .isInstanceOf(InterruptedException.class)))
                        .join();
                return Thread.currentThread().isInterrupted();
            })));
            assertThat(interrupted.get()).isFalse();
        }
    }

    @Test
    void stalledCallersDoNotHoldUpOthers() throws IOException {
        listen(Duration.ofMinutes(5));
        List<Socket> stalled = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            stalled.add(connect(POST));
        }
        assertThat(exchange(signed(Rig.fromAlice("a")))).startsWith("HTTP/1.1 200");
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    @Test
    void aTakenPortIsNamed() throws IOException {
        listen(Duration.ofMinutes(1));
        int port = rig.mesh.listen().getPort();
        try (Mesh second = new Rig(bob -> {}, mesh -> mesh.port(port)).mesh) {
            assertThatThrownBy(second::listen)
                    .hasMessageContaining("127.0.0.1:" + port)
                    .hasMessageContaining("another host or port");
        }
    }

    private void listen(Duration timeout) throws IOException {
        rig = new Rig(bob -> {}, mesh -> mesh.requestTimeout(timeout));
        rig.mesh.listen();
    }

    private String signed(Envelope envelope) {
        SignedRequest request = Rig.sign(envelope, rig.now);
        return POST + "x-mesh-timestamp: " + request.timestamp + "\r\nX-MESH-SIGNATURE: " + request.signature
                + "\r\nContent-Length: " + request.body.length + "\r\n\r\n" + new String(request.body, UTF_8);
    }

    private Socket connect(String start) throws IOException {
        Socket socket = new Socket(Rig.LOOPBACK, rig.mesh.listen().getPort());
        socket.setSoTimeout(25_000);
        socket.getOutputStream().write(start.getBytes(UTF_8));
        return socket;
    }

    /** All that the listener sends until it hangs up; a listener that never does fails the test. */
    private String exchange(String request) throws IOException {
        try (Socket socket = connect(request)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
