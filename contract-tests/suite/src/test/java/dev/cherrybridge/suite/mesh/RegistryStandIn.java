package dev.cherrybridge.suite.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;

/** A registry that checks each write with the JDK's Ed25519 and Jackson's JSON, so it shares no code with the client. */
final class RegistryStandIn implements AutoCloseable {
    private record Answer(int status, Object body) {}

    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Answer OK = new Answer(200, Map.of("ok", true));
    private static final Answer UNSIGNED = new Answer(401, Map.of("error", "invalid signature"));

    private final Map<String, JsonNode> rows = new TreeMap<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    RegistryStandIn() throws IOException {
        server.createContext("/", exchange -> {
            Answer answer = route(exchange);
            byte[] body = JSON.writeValueAsBytes(answer.body());
            exchange.getResponseHeaders().set("Connection", "close");
            exchange.sendResponseHeaders(answer.status(), body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort());
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private Answer route(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        if (path.equals("/peers")) {
            return new Answer(200, Map.of("peers", rows.values()));
        }
        if (path.equals("/register")) {
            JsonNode row = JSON.readTree(exchange.getRequestBody());
            if (!isSigned(exchange, row, JSON.convertValue(row, TreeMap.class))) {
                return UNSIGNED;
            }
            rows.put(row.get("name").asText(), row);
            return OK;
        }
        String name = path.substring("/peers/".length());
        JsonNode row = rows.get(name);
        if (row == null) {
            return new Answer(404, Map.of("error", "not found"));
        }
        if (exchange.getRequestMethod().equals("GET")) {
            return new Answer(200, row);
        }
        if (!isSigned(exchange, row, new TreeMap<>(Map.of("action", "deregister", "name", name)))) {
            return UNSIGNED;
        }
        rows.remove(name);
        return OK;
    }

    private static boolean isSigned(HttpExchange exchange, JsonNode row, Object sortedPayload) throws IOException {
        try {
            byte[] spki = Base64.getMimeDecoder()
                    .decode(row.get("public_key").asText().replaceAll("-----[A-Z ]+-----", ""));
            Signature verifier = Signature.getInstance("Ed25519");
            verifier.initVerify(KeyFactory.getInstance("Ed25519").generatePublic(new X509EncodedKeySpec(spki)));
            verifier.update(JSON.writeValueAsString(sortedPayload).getBytes(UTF_8));
            return verifier.verify(
                    Base64.getDecoder().decode(exchange.getRequestHeaders().getFirst("X-Mesh-Signature")));
        } catch (GeneralSecurityException e) {
            return false;
        }
    }
}
