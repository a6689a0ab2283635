package dev.cherrybridge.suite.limits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One HTTP request on a socket of its own, whose answer can be read while its body is still being written. */
final class RawRequest implements AutoCloseable {
    private final Socket socket;

    /** Sends the head. {@code route} is a method and a path. */
    RawRequest(int port, String route, String... headers) throws IOException {
        socket = new Socket(InetAddress.getLoopbackAddress(), port);
        socket.setSoTimeout(60_000);
        write(route + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
                + Stream.of(headers).map(header -> header + "\r\n").collect(Collectors.joining()) + "\r\n");
    }

    /** The server may hang up before it has all of it. */
    RawRequest write(String text) {
        try {
            socket.getOutputStream().write(text.getBytes(UTF_8));
        } catch (IOException refusedEarly) {
            // The answer says why.
        }
        return this;
    }

    /** Writes chunks until there is an answer, and at most {@link Excess#HUGE} bytes. */
    RawRequest pourChunks() throws IOException {
        String chunk = "10000\r\n" + "x".repeat(0x10000) + "\r\n";
        for (int sent = 0; sent < Excess.HUGE && socket.getInputStream().available() == 0; sent += 0x10000) {
            write(chunk);
        }
        return this;
    }

    int status() throws IOException {
        return Integer.parseInt(new String(socket.getInputStream().readNBytes(12), UTF_8).substring(9));
    }

    /** The status, a space and the body. */
    String answer() throws IOException {
        try (socket) {
            int status = status();
            String rest = new String(socket.getInputStream().readAllBytes(), UTF_8);
            return status + " " + rest.substring(rest.indexOf("\r\n\r\n") + 4);
        }
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
