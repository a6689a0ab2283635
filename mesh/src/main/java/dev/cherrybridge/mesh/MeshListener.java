package dev.cherrybridge.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetSocketAddress;
import java.util.concurrent.ThreadPoolExecutor;

/** Runs the receiver on the JDK's own HTTP server. */
final class MeshListener implements AutoCloseable {
    private static final int THREADS = 64;
    private static final int WAITING = 1024;
    private static final int DISCARD_BYTES = 4 << 20;

    private final MeshReceiver receiver;
    private final HttpServer server;
    private final ThreadPoolExecutor workers = DaemonThreads.pool("cherry-mesh-listener", THREADS, WAITING);
    private final ReadWatchdog watchdog;

    MeshListener(MeshReceiver receiver, InetSocketAddress address) throws IOException {
        this.receiver = receiver;
        this.watchdog = new ReadWatchdog(receiver.requestTimeout());
        this.server = HttpServer.create(address, WAITING);
        server.createContext("/", this::serve);
        // The server reads the request's head inside this task, so the watchdog covers slow headers too.
        server.setExecutor(exchange -> workers.execute(() -> watchdog.watch(exchange)));
        server.start();
    }

    /** Returns the bound address, with the real port if 0 was asked for. */
    InetSocketAddress address() {
        return server.getAddress();
    }

    /** Stops listening and drops open connections. A hand-over under way is left to finish. */
    @Override
    public void close() {
        server.stop(0);
        workers.shutdown();
        watchdog.close();
    }

    private void serve(HttpExchange exchange) throws IOException {
        MeshReceiver.Head head = new MeshReceiver.Head(
                exchange.getRemoteAddress().getAddress(),
                exchange.getRequestMethod(),
                exchange.getRequestURI().getRawPath(),
                exchange.getRequestHeaders().getFirst(MeshReceiver.TIMESTAMP_HEADER),
                exchange.getRequestHeaders().getFirst(MeshReceiver.SIGNATURE_HEADER));
        // The server has already refused a length that is not a number.
        String declared = exchange.getRequestHeaders().getFirst("Content-Length");
        MeshAnswer answer = receiver.screen(head, declared == null ? 0 : Long.parseLong(declared))
                .orElse(null);
        if (answer == null) {
            byte[] body = exchange.getRequestBody().readNBytes(receiver.maxBodyBytes() + 1);
            answer = watchdog.unwatched(() -> receiver.handle(head, body));
        }
        send(exchange, answer);
    }

    private static void send(HttpExchange exchange, MeshAnswer answer) throws IOException {
        MeshAnswer.HEADERS.forEach(exchange.getResponseHeaders()::set);
        // This server writes head and body apart with Nagle's algorithm on, which stalls a reused connection for 40 ms.
        exchange.getResponseHeaders().set("Connection", "close");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.sendResponseHeaders(answer.status(), -1);
        } else {
            byte[] json = answer.json().getBytes(UTF_8);
            exchange.sendResponseHeaders(answer.status(), json.length);
            exchange.getResponseBody().write(json);
            exchange.getResponseBody().flush();
            discard(exchange.getRequestBody());
        }
        exchange.close();
    }

    /** Closing on unread bytes resets the connection, and a caller that is still sending would lose the refusal. */
    private static void discard(InputStream body) throws IOException {
        byte[] scratch = new byte[4096];
        int discarded = 0;
        for (int read = 0; read >= 0 && discarded < DISCARD_BYTES; read = body.read(scratch)) {
            discarded += read;
        }
    }
}
