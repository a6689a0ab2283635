package dev.cherrybridge.mesh;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says who the peers are, and so whose messages are accepted. Implementations are thread-safe. */
public interface PeerDirectory {
    /** Returns a directory that holds exactly {@code peers}. */
    static PeerDirectory of(Peer... peers) {
        Map<String, Peer> byName = Stream.of(peers).collect(Collectors.toUnmodifiableMap(Peer::name, peer -> peer));
        return new PeerDirectory() {
            @Override
            public Optional<Peer> find(String name) {
                return Optional.ofNullable(byName.get(name));
            }

            @Override
            public List<Peer> list() {
                return List.copyOf(byName.values());
            }
        };
    }

    /** Looks up a name in lower case. This runs for each request before it is authenticated, so it must be cheap. */
    Optional<Peer> find(String name);

    /** Returns every peer, in any order. */
    List<Peer> list() throws IOException;
}
