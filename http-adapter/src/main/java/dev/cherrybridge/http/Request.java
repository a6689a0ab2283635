package dev.cherrybridge.http;

import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CompletionStage;

/**
 * The head of a request. Immutable.
 *
 * @param method as sent, such as {@code GET}
 * @param path still percent-encoded, without the query or a servlet context's prefix
 * @param query still percent-encoded; empty if there is none
 * @param headers by name, ignoring case; the values of a repeated header are joined with {@code ", "}
 * @param remoteAddress the peer of the socket, never what a header claims
 * @param localAddress the address that the peer connected to
 * @param clientGone completes, off the event loop, if the connection ends before the whole response is written. A
 *     servlet container only notices that when it writes
 */
public record Request(
        String method,
        String path,
        String query,
        Map<String, String> headers,
        InetSocketAddress remoteAddress,
        InetSocketAddress localAddress,
        CompletionStage<Void> clientGone) {

    /** Copies the headers. */
    public Request {
        Map<String, String> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        anyCase.putAll(headers);
        headers = Collections.unmodifiableMap(anyCase);
    }

    /** The header of this name, ignoring case. */
    public Optional<String> header(String name) {
        return Optional.ofNullable(headers.get(name));
    }

    boolean isAtOrBelow(String prefix) {
        return path.equals(prefix) || path.startsWith(prefix + "/");
    }

    /** Leaves out the headers and the query, which may hold credentials. */
    @Override
    public String toString() {
        return method + " " + path;
    }
}
