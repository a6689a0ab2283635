package dev.cherrybridge.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.function.ThrowingConsumer;

final class Vectors {
    private static final JsonNode ALL = load();
    static final Instant NOW = Instant.ofEpochSecond(ALL.get("now").asLong());
    static final SigningKey ALICE = key("alice");
    static final SigningKey CAROL = key("carol");

    private Vectors() {}

    static JsonNode section(String name) {
        return ALL.required(name);
    }

    static Stream<DynamicTest> each(String section, ThrowingConsumer<JsonNode> check) {
        assertThat(section(section)).isNotEmpty();
        return StreamSupport.stream(section(section).spliterator(), false)
                .map(vector -> dynamicTest(
                        vector.path("name").asText(vector.path("address").asText() + " " + section),
                        () -> check.accept(vector)));
    }

    static SigningKey key(String name) {
        return SigningKey.parse(ALL.at("/keys/" + name + "/pkcs8_base64").asText())
                .orElseThrow();
    }

    static String[] strings(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false)
                .map(JsonNode::asText)
                .toArray(String[]::new);
    }

    private static JsonNode load() {
        try (InputStream in = Vectors.class.getResourceAsStream("/mesh-vectors.json")) {
            return new ObjectMapper().readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
