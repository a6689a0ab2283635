package dev.cherrybridge.http;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** A request's JSON object. Each reader gives empty for a missing field, and refuses one of the wrong kind. */
final class JsonBody {
    static final int MAX_BYTES = 1024 * 1024;

    private static final int MAX_DEPTH = 16;
    // As a tree, a body of empty objects takes thirty times its size.
    private static final int MAX_TOKENS = 50_000;
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxTokenCount(MAX_TOKENS)
                            .build())
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    private final JsonNode fields;

    private JsonBody(JsonNode fields) {
        this.fields = fields;
    }

    static JsonBody parse(byte[] bytes) {
        JsonNode document;
        try {
            document = MAPPER.readTree(bytes);
        } catch (IOException e) {
            // The parser's message quotes the body, which may hold an invitation's secret.
            throw Refusal.invalidRequest("The body must be JSON with no repeated key, at most " + MAX_TOKENS
                    + " tokens and " + MAX_DEPTH + " levels deep.");
        }
        if (!document.isObject()) {
            throw Refusal.invalidRequest("The body must be a JSON object.");
        }
        return new JsonBody(document);
    }

    JsonNode field(String name) {
        return fields.path(name);
    }

    Optional<String> text(String name) {
        return read(name, JsonNode::isTextual, "a string").map(JsonNode::textValue);
    }

    Optional<Boolean> flag(String name) {
        return read(name, JsonNode::isBoolean, "true or false").map(JsonNode::booleanValue);
    }

    Optional<Integer> integer(String name, int min, int max) {
        Predicate<JsonNode> fits =
                value -> value.canConvertToExactIntegral() && value.doubleValue() >= min && value.doubleValue() <= max;
        return read(name, fits, "a whole number from " + min + " to " + max).map(JsonNode::intValue);
    }

    Optional<List<String>> texts(String name) {
        return read(name, value -> textsOf(value).isPresent(), "a list of strings")
                .flatMap(JsonBody::textsOf);
    }

    static Optional<List<String>> textsOf(JsonNode value) {
        List<String> texts = new ArrayList<>();
        value.forEach(item -> texts.add(item.textValue()));
        return value.isArray() && !texts.contains(null) ? Optional.of(texts) : Optional.empty();
    }

    static Supplier<Refusal> missing(String name) {
        return () -> Refusal.invalidRequest(name + " is required.");
    }

    private Optional<JsonNode> read(String name, Predicate<JsonNode> fits, String expected) {
        JsonNode value = fields.get(name);
        if (value != null && !fits.test(value)) {
            throw Refusal.invalidRequest(name + " must be " + expected + ".");
        }
        return Optional.ofNullable(value);
    }
}
