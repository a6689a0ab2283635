package dev.cherrybridge.mesh;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * Another agent, as its identity describes it.
 *
 * @param name its name in lower case
 * @param role what it does, or empty
 * @param platform what it runs on, or empty
 * @param url where to post to it; without one nothing can be sent to it
 * @param key what its signatures are checked with; without one nothing is accepted from it
 */
public record Peer(
        String name,
        String role,
        String platform,
        @Nullable URI url,
        @Nullable VerifyingKey key) {
    public Peer {
        name = Names.requireAgent("peer", name);
        if (url != null) {
            HttpUrls.require("url", url);
        }
    }
}
