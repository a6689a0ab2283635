package dev.cherrybridge.suite.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.mesh.SigningKey;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** One request, signed once, that can be posted any number of times over a plain socket. */
final class SignedPost {
    private final byte[] request;

    SignedPost(Envelope envelope, SigningKey key) {
        String timestamp = Long.toString(Instant.now().getEpochSecond());
        request = ("POST /mesh/receive HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nX-Mesh-Timestamp: "
                        + timestamp
                        + "\r\nX-Mesh-Signature: " + key.sign((timestamp + "\n" + envelope.text()).getBytes(UTF_8))
                        + "\r\nContent-Length: " + envelope.text().getBytes(UTF_8).length + "\r\n\r\n"
                        + envelope.text())
                .getBytes(UTF_8);
    }

    static String exchange(int port, byte[] request) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(request);
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    /** Returns "delivered", the refusal's code, or else the whole answer. */
    String to(int port) throws IOException {
        String answer = exchange(port, request);
        JsonNode body = new ObjectMapper().readTree(answer.substring(Math.max(0, answer.indexOf("\r\n\r\n"))));
        return body.path("delivered").asBoolean()
                ? "delivered"
                : body.path("code").asText(answer);
    }

    List<String> fiftyAtOnce(int port) throws Exception {
        CyclicBarrier start = new CyclicBarrier(50);
        Callable<String> post = () -> {
            start.await();
            return to(port);
        };
        ExecutorService pool = Executors.newFixedThreadPool(50);
        try {
            List<String> outcomes = new ArrayList<>();
            for (Future<String> outcome : pool.invokeAll(Collections.nCopies(50, post))) {
                outcomes.add(outcome.get());
            }
            return outcomes;
        } finally {
            pool.shutdownNow();
        }
    }
}
