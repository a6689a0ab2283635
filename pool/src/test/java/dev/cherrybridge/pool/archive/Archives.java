package dev.cherrybridge.pool.archive;

import dev.cherrybridge.pool.Device;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Archives as the plugin writes them, and the devices they stand for. */
final class Archives {
    static final String PIN = "12D3KooWSrKnMZUcSxK8G7wmBbXdU8nFEfWGhLu6H8xjn8LmCSJb";
    static final String TOKEN = "made-up-token";
    static final Device STUDIO = studio(new Endpoint("desk.example", 443, true));

    private Archives() {}

    static String plugin(int version) {
        return """
                {"schemaVersion": %d, "devices": [{%s "deviceId": "d1", "displayName": "书房",
                  "hosts": ["::1", "desk.example"], "port": 23333, %s %s
                  "desktopIdentity": "%s", "grants": ["agent"],
                  "accessToken": "%s", "tokenExpiresAt": 1790000000000, "enabled": true}]}
                """.formatted(
                        version,
                        version > 1 ? "\"schemaVersion\": " + version + "," : "",
                        version > 2 ? "\"security\": {\"::1\": \"ws\", \"desk.example\": \"wss\"}," : "",
                        version > 3 ? "\"ports\": {\"::1\": 23333, \"desk.example\": 443}," : "",
                        PIN,
                        TOKEN);
    }

    static Device studio(Endpoint second) {
        List<Endpoint> endpoints = List.of(Endpoint.ws("::1", 23333), second);
        return new Device("d1", "书房", endpoints, 23333, PeerId.parse(PIN), List.of("agent"), true, List.of());
    }

    static Device device(String id) {
        List<Endpoint> endpoints = List.of(Endpoint.ws("localhost", 1));
        return new Device(id, "desk", endpoints, 1, PeerId.parse(PIN), List.of(), false, List.of("gone.example"));
    }

    static UnaryOperator<List<Device>> add(Device device) {
        return devices -> Stream.concat(devices.stream(), Stream.of(device)).toList();
    }

    /** Every file's name and bytes. */
    static Map<String, String> contents(Path directory) throws IOException {
        Map<String, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.list(directory)) {
            for (Path file : files.toList()) {
                contents.put(file.getFileName().toString(), Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }

    static <T> List<T> race(List<Callable<T>> tasks) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(tasks.size());
        try {
            Stream.Builder<T> results = Stream.builder();
            for (var result : threads.invokeAll(tasks)) {
                results.add(result.get());
            }
            return results.build().toList();
        } finally {
            threads.shutdownNow();
        }
    }
}
