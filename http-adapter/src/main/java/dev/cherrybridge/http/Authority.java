package dev.cherrybridge.http;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A host and perhaps a port, as in a {@code Host} header. Parsing never looks a name up.
 *
 * @param host in lower case; an IPv6 literal is in its one canonical spelling, without brackets
 * @param port {@link #NO_PORT} if none was given
 */
record Authority(String host, int port) {
    static final int NO_PORT = -1;

    private static final Pattern SYNTAX =
            Pattern.compile("([a-z0-9._-]{1,253}|\\[[0-9a-f.]*:[0-9a-f:.]{1,44}])(?::(\\d{1,5}))?");
    private static final Pattern LOOPBACK =
            Pattern.compile("localhost|0:0:0:0:0:0:0:1|127(\\.(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)){3}");

    @SuppressWarnings("AddressSelection") // A literal in brackets has one address.
    static Optional<Authority> parse(String text) {
        Matcher parts = SYNTAX.matcher(text.toLowerCase(Locale.ROOT));
        if (!parts.matches()) {
            return Optional.empty();
        }
        String host = parts.group(1);
        int port = parts.group(2) == null ? NO_PORT : Integer.parseInt(parts.group(2));
        try {
            // This also turns an IPv4-mapped address into the IPv4 one.
            String canonical =
                    host.startsWith("[") ? InetAddress.getByName(host).getHostAddress() : host;
            return port > 65_535 ? Optional.empty() : Optional.of(new Authority(canonical, port));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    boolean isLoopback() {
        return LOOPBACK.matcher(host).matches();
    }

    Authority withDefaultPort(int fallback) {
        return port == NO_PORT ? new Authority(host, fallback) : this;
    }
}
