package dev.cherrybridge.mesh;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** The only kind of URL that the mesh dials. */
final class HttpUrls {
    private HttpUrls() {}

    static Optional<URI> parse(String text) {
        try {
            URI url = new URI(text.strip());
            boolean http = "http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme());
            return http && url.getHost() != null && url.getPort() <= 65_535 ? Optional.of(url) : Optional.empty();
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }

    static URI require(String setting, URI url) {
        return parse(url.toString())
                .orElseThrow(() ->
                        new IllegalArgumentException(setting + " must be an http:// or https:// URL with a host"));
    }

    /** {@code path} below {@code base}, which may have a path of its own. */
    static URI below(URI base, String path) {
        return URI.create(base.toString().replaceFirst("/+$", "") + path);
    }
}
