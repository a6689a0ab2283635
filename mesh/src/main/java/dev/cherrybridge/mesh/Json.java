package dev.cherrybridge.mesh;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;

/** Reads what strangers send: one value, shallow, with no repeated key. */
final class Json {
    static final StreamReadConstraints SHALLOW =
            StreamReadConstraints.builder().maxNestingDepth(32).build();
    private static final ObjectReader READER = reader(SHALLOW);
    // A delivery is parsed before its sender is known, and a tree of empty objects takes thirty times their size.
    private static final ObjectReader FEW_TOKENS =
            reader(SHALLOW.rebuild().maxTokenCount(10_000).build());

    private Json() {}

    /** The value, or a missing node if {@code text} is not such JSON. */
    static JsonNode read(String text) {
        return read(READER, text);
    }

    /** As {@link #read(String)}, for the body of a delivery. */
    static JsonNode readDelivery(String text) {
        return read(FEW_TOKENS, text);
    }

    private static JsonNode read(ObjectReader reader, String text) {
        try {
            return reader.readTree(text);
        } catch (IOException e) {
            return MissingNode.getInstance();
        }
    }

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    private static ObjectReader reader(StreamReadConstraints bounds) {
        return new ObjectMapper(JsonFactory.builder()
                        .streamReadConstraints(bounds)
                        .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
                        .build())
                .reader()
                .with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
    }
}
