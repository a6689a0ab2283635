package dev.cherrybridge.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A status, headers and a body. Immutable. Every response starts out as {@code no-store} and {@code nosniff}. */
public final class Response implements Reply {
    private static final Pattern HEADER_NAME = Pattern.compile("[A-Za-z0-9-]+");
    private static final Pattern HEADER_VALUE = Pattern.compile("[\\x20-\\x7e]*");

    private final int status;
    private final Map<String, String> headers;
    private final byte[] body;
    private final @Nullable EventStream stream;

    private Response(int status, Map<String, String> headers, byte[] body, @Nullable EventStream stream) {
        this.status = status;
        this.headers = headers;
        this.body = body;
        this.stream = stream;
    }

    /** A response with no body. */
    public static Response empty(int status) {
        return new Response(status, defaultHeaders(), new byte[0], null);
    }

    /** A response that takes ownership of {@code body}. */
    public static Response of(int status, String contentType, byte[] body) {
        return new Response(status, defaultHeaders(), body, null).withHeader("Content-Type", contentType);
    }

    /** A response whose body is the JSON text given. */
    public static Response json(int status, String json) {
        return of(status, "application/json; charset=utf-8", json.getBytes(UTF_8));
    }

    /** A response whose body is {@code {"error": code, "message": message}}. */
    public static Response error(int status, String code, String message) {
        return json(
                status,
                JsonNodeFactory.instance
                        .objectNode()
                        .put("error", code)
                        .put("message", message)
                        .toString());
    }

    /** Status 200 with the events of {@code stream}, until it is closed. A stream serves one response. */
    public static Response events(EventStream stream) {
        return new Response(200, defaultHeaders(), new byte[0], stream)
                .withHeader("Content-Type", "text/event-stream; charset=utf-8")
                .withHeader("X-Accel-Buffering", "no");
    }

    /**
     * This response with one header set.
     *
     * @throws IllegalArgumentException unless the name is a plain token and the value is printable ASCII
     */
    public Response withHeader(String name, String value) {
        if (!HEADER_NAME.matcher(name).matches() || !HEADER_VALUE.matcher(value).matches()) {
            throw new IllegalArgumentException("A header needs a plain name and a value in printable ASCII.");
        }
        Map<String, String> changed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        changed.putAll(headers);
        changed.put(name, value);
        return new Response(status, Collections.unmodifiableMap(changed), body, stream);
    }

    /** The status code. */
    public int status() {
        return status;
    }

    /** The headers, apart from those that frame the body, which the server sets. */
    public Map<String, String> headers() {
        return headers;
    }

    byte[] body() {
        return body;
    }

    @Nullable
    EventStream stream() {
        return stream;
    }

    private static Map<String, String> defaultHeaders() {
        return Map.of("Cache-Control", "no-store", "X-Content-Type-Options", "nosniff");
    }
}
