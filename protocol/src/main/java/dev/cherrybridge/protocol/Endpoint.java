package dev.cherrybridge.protocol;

import java.net.URI;

/**
 * One address of a desktop. Immutable.
 *
 * @param host an IPv4 literal, an IPv6 literal without brackets, or a DNS name
 * @param port 1 to 65535
 * @param secure whether to dial {@code wss}, which reaches a TLS proxy in front of the desktop
 */
public record Endpoint(String host, int port, boolean secure) {
    /** The path of the WebSocket on every desktop. */
    public static final String PATH = "/v1/remote/connect";

    /** Checks the port. */
    public Endpoint {
        if (port < 1 || port > 65_535) {
            throw new IllegalArgumentException("port was " + port + "; pass a value from 1 to 65535");
        }
    }

    /** A plain {@code ws} address. */
    public static Endpoint ws(String host, int port) {
        return new Endpoint(host, port, false);
    }

    /** {@code ws} or {@code wss}. */
    public String scheme() {
        return secure ? "wss" : "ws";
    }

    /** {@code host:port}, with an IPv6 host in brackets. */
    public String authority() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    /** The WebSocket URL. */
    public URI uri() {
        return URI.create(scheme() + "://" + authority() + PATH);
    }
}
