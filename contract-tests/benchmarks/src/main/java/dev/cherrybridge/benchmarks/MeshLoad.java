package dev.cherrybridge.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.mesh.SigningKey;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Posts envelopes from alice to bob over 16 kept connections, all on the calling thread. */
final class MeshLoad {
    static final String BODY = "Please review the plan. ".repeat(10);

    private static final int CONNECTIONS = 16;
    private static final int PATIENCE_MILLIS = 60_000;

    final SigningKey key = SigningKey.generate();

    /** Deliveries a second, and the processor time of {@code server} for each. Signing comes before the clock starts. */
    Sample measure(ProcessHandle server, int port, int count) throws IOException {
        Queue<ByteBuffer> requests =
                Stream.generate(this::request).limit(count).collect(Collectors.toCollection(ArrayDeque::new));
        try (Selector selector = Selector.open()) {
            try {
                for (int i = 0; i < CONNECTIONS; i++) {
                    SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
                            .setOption(StandardSocketOptions.TCP_NODELAY, true)
                            .configureBlocking(false)
                            .register(selector, SelectionKey.OP_READ, ByteBuffer.allocate(1024));
                }
                long cpuBefore = cpuNanos(server);
                long started = System.nanoTime();
                deliver(requests, selector);
                return new Sample(
                        count * 1e9 / (System.nanoTime() - started), (cpuNanos(server) - cpuBefore) / 1e3 / count);
            } finally {
                for (SelectionKey connection : selector.keys()) {
                    connection.channel().close();
                }
            }
        }
    }

    private static void deliver(Queue<ByteBuffer> requests, Selector selector) throws IOException {
        int unanswered = requests.size();
        for (SelectionKey connection : selector.keys()) {
            postNext(requests, connection);
        }
        while (unanswered > 0) {
            if (selector.select(PATIENCE_MILLIS) == 0) {
                throw new IOException("The server stopped answering");
            }
            for (SelectionKey connection : selector.selectedKeys()) {
                if (readAnswer(connection)) {
                    unanswered--;
                    postNext(requests, connection);
                }
            }
            selector.selectedKeys().clear();
        }
    }

    private static void postNext(Queue<ByteBuffer> requests, SelectionKey connection) throws IOException {
        ByteBuffer request = requests.poll();
        while (request != null && request.hasRemaining()) {
            ((SocketChannel) connection.channel()).write(request);
        }
    }

    /** False until the answer is whole. Each is a flat JSON object, so it ends at the first brace. */
    private static boolean readAnswer(SelectionKey connection) throws IOException {
        ByteBuffer buffer = (ByteBuffer) connection.attachment();
        if (((SocketChannel) connection.channel()).read(buffer) < 0) {
            throw new IOException("The server closed a connection");
        }
        String answer = new String(buffer.array(), buffer.arrayOffset(), buffer.position(), ISO_8859_1);
        if (!answer.endsWith("}")) {
            return false;
        }
        if (!answer.contains("\"delivered\":true")) {
            throw new IOException("Not delivered: " + answer);
        }
        buffer.clear();
        return true;
    }

    private ByteBuffer request() {
        String body = "{\"from\": \"alice\", \"text\": \""
                + Envelope.of("alice", "bob", BODY).text() + "\"}";
        long timestamp = Instant.now().getEpochSecond();
        return UTF_8.encode("POST /mesh/receive HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json"
                + "\r\nX-Mesh-Timestamp: " + timestamp
                + "\r\nX-Mesh-Signature: " + key.sign((timestamp + "\n" + body).getBytes(UTF_8))
                + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body);
    }

    /** For a server in this JVM, without the thread that makes the load. */
    private static long cpuNanos(ProcessHandle server) {
        long all = server.info().totalCpuDuration().orElseThrow().toNanos();
        return server.equals(ProcessHandle.current())
                ? all - ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime()
                : all;
    }
}
