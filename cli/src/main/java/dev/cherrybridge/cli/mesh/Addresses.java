package dev.cherrybridge.cli.mesh;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.regex.Pattern;

/** What can be told about a URL's host without asking a name server. */
final class Addresses {
    private static final Pattern LITERAL =
            Pattern.compile("(?:(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)(?:\\.|$)){4}(?<!\\.)|\\[[0-9A-Fa-f:.]+]");

    private Addresses() {}

    static Optional<InetAddress> literal(URI url) {
        try {
            return LITERAL.matcher(url.getHost()).matches()
                    ? Optional.of(InetAddress.getAllByName(url.getHost())[0])
                    : Optional.empty();
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    static boolean isLoopback(URI url) {
        return url.getHost().equalsIgnoreCase("localhost")
                || literal(url).filter(InetAddress::isLoopbackAddress).isPresent();
    }
}
