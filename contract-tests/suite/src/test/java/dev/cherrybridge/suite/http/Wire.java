package dev.cherrybridge.suite.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;

/** An HTTP client on a bare socket, because ordinary ones refuse to misbehave or to set {@code Host}. */
final class Wire implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final Socket socket;
    private final InputStream in;
    private final ByteArrayOutputStream unread = new ByteArrayOutputStream();

    Wire(int port) throws IOException {
        socket = new Socket(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port);
        socket.setSoTimeout(60_000);
        socket.setTcpNoDelay(true);
        in = new BufferedInputStream(socket.getInputStream());
    }

    Wire send(String text) throws IOException {
        return send(text.getBytes(UTF_8));
    }

    Wire send(byte[] bytes) throws IOException {
        socket.getOutputStream().write(bytes);
        return this;
    }

    /** Reads a response. The body of a stream is left for {@link #frame()}. */
    Answer answer() throws IOException {
        int status = Integer.parseInt(line().substring(9, 12));
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String line = line(); !line.isEmpty(); line = line()) {
            String[] parts = line.split(":", 2);
            headers.put(parts[0], parts[1].strip());
        }
        int length = Integer.parseInt(headers.getOrDefault("Content-Length", "0"));
        return new Answer(status, headers, new String(in.readNBytes(length), UTF_8));
    }

    /** The next frame of an event stream without its blank line, or null at its orderly end. */
    String frame() throws IOException {
        while (!unread.toString(ISO_8859_1).contains("\n\n")) {
            // Jetty sends the line end of a chunk only with the next one.
            String sizeLine = line();
            int size = Integer.parseInt(sizeLine.isEmpty() ? line() : sizeLine, 16);
            unread.writeBytes(in.readNBytes(size));
            if (size == 0) {
                return null;
            }
        }
        byte[] bytes = unread.toByteArray();
        int end = unread.toString(ISO_8859_1).indexOf("\n\n");
        unread.reset();
        unread.write(bytes, end + 2, bytes.length - end - 2);
        return new String(bytes, 0, end, UTF_8);
    }

    /** Skips frames until an event of this name whose data passes the test. */
    JsonNode event(String name, Predicate<JsonNode> wanted) throws IOException {
        String start = "event: " + name + "\ndata: ";
        while (true) {
            String frame = Objects.requireNonNull(frame(), "the stream ended");
            if (frame.startsWith(start) && wanted.test(json(frame.substring(start.length())))) {
                return json(frame.substring(start.length()));
            }
        }
    }

    /** Waits until the server closes the socket, and returns what it still sent. */
    String rest() throws IOException {
        return new String(in.readAllBytes(), UTF_8);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }

    static JsonNode json(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException e) {
            throw new AssertionError("Not JSON: " + text, e);
        }
    }

    private String line() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException();
            }
            line.append((char) next);
        }
        return line.toString().strip();
    }

    record Answer(int status, Map<String, String> headers, String body) {
        JsonNode json() {
            return Wire.json(body);
        }

        /** The status and the error code, such as {@code 404 not-found}. */
        String refusal() {
            return status + " " + json().path("error").asText();
        }
    }
}
