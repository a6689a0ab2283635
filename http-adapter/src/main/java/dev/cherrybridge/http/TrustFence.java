package dev.cherrybridge.http;

import java.net.InetSocketAddress;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Keeps web pages of other origins, and names rebound to this machine, away from a handler. It does not tell one local
 * program from another. Immutable.
 *
 * <p>In order, it refuses: a missing {@code Host}, or one that is neither loopback, the listener's own address nor
 * declared; {@code Sec-Fetch-Site: cross-site}; and an {@code Origin} whose host and port are not those of
 * {@code Host}. A request without {@code Origin} passes.
 */
public final class TrustFence {
    private static final Pattern ORIGIN = Pattern.compile("(?i)http(s?)://(.+)");

    private final List<Authority> declared;

    private TrustFence(List<Authority> declared) {
        this.declared = declared;
    }

    /** A fence that declares no host. */
    public static TrustFence loopback() {
        return new TrustFence(List.of());
    }

    /**
     * A fence that also trusts these hosts, each written as in a {@code Host} header. Without a port, any matches.
     *
     * @throws IllegalArgumentException if one is written in another way
     */
    public static TrustFence declaring(Collection<String> hosts) {
        return new TrustFence(hosts.stream()
                .map(host -> Authority.parse(host.strip())
                        .orElseThrow(() -> new IllegalArgumentException("'" + host
                                + "' is not a host. Write it as bridge.example, bridge.example:8443 or [fd00::1].")))
                .toList());
    }

    /** Why the request must not be served, or empty if it may. */
    public Optional<String> objection(Request request) {
        Authority host = request.header("Host").flatMap(Authority::parse).orElse(null);
        if (host == null || !trusts(host, request.localAddress())) {
            return Optional.of("The Host header must name a loopback address or a declared host.");
        }
        if (request.header("Sec-Fetch-Site")
                .filter(site -> site.toLowerCase(Locale.ROOT).contains("cross-site"))
                .isPresent()) {
            return Optional.of("Requests from other sites are refused. Type the address into the browser.");
        }
        if (request.header("Origin")
                .filter(origin -> !isSameOrigin(origin, host))
                .isPresent()) {
            return Optional.of("The Origin header must have the host and port of the Host header.");
        }
        return Optional.empty();
    }

    /** A handler that answers 403 {@code forbidden} to what this fence refuses, and passes the rest on. */
    public Handler guard(Handler next) {
        return request -> objection(request)
                .<Reply>map(reason -> Response.error(403, "forbidden", reason))
                .orElseGet(() -> next.handle(request));
    }

    boolean declaresRemoteHost() {
        return declared.stream().anyMatch(host -> !host.isLoopback());
    }

    private boolean trusts(Authority host, InetSocketAddress listener) {
        return host.isLoopback()
                || (!listener.isUnresolved()
                        && host.host().equals(listener.getAddress().getHostAddress()))
                || declared.stream().anyMatch(each -> matches(each, host));
    }

    private static boolean matches(Authority declared, Authority host) {
        if (declared.port() == Authority.NO_PORT) {
            return declared.host().equals(host.host());
        }
        // A browser leaves out its scheme's default port, and the scheme is not known behind a proxy.
        return declared.equals(host.withDefaultPort(80)) || declared.equals(host.withDefaultPort(443));
    }

    private static boolean isSameOrigin(String origin, Authority host) {
        Matcher parts = ORIGIN.matcher(origin);
        if (!parts.matches()) {
            return false;
        }
        int defaultPort = parts.group(1).isEmpty() ? 80 : 443;
        return Authority.parse(parts.group(2))
                .filter(other -> other.withDefaultPort(defaultPort).equals(host.withDefaultPort(defaultPort)))
                .isPresent();
    }
}
