package dev.cherrybridge.transport;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** Reads the recorded results of libp2p. */
final class Vectors {
    private Vectors() {}

    static Stream<JsonNode> of(String file, String list) throws IOException {
        List<JsonNode> cases = new ArrayList<>();
        try (InputStream json = Vectors.class.getResourceAsStream(file)) {
            new ObjectMapper().readTree(json).get(list).forEach(cases::add);
        }
        assertThat(cases).isNotEmpty();
        return cases.stream();
    }

    static byte[] hex(JsonNode node, String field) {
        return HexFormat.of().parseHex(node.get(field).asText());
    }
}
