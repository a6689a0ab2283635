package dev.cherrybridge.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cherrybridge.mesh.Peer;
import dev.cherrybridge.mesh.PeerDirectory;
import dev.cherrybridge.mesh.SigningKey;
import java.net.URI;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What every {@link PeerDirectory} must do. */
public abstract class PeerDirectoryContract {
    private final Peer alice = peer("alice");
    private final Peer alice2 = peer("alice2");

    /** For subclasses. */
    protected PeerDirectoryContract() {}

    /** Returns a directory of exactly these peers, each of which has a URL and a key. Called once a test. */
    protected abstract PeerDirectory newDirectory(List<Peer> peers) throws Exception;

    @Test
    final void eachPeerIsFoundAndListedWithItsOwnKey() throws Exception {
        PeerDirectory directory = newDirectory(List.of(alice, alice2));

        assertEquals(Optional.of(alice), directory.find("alice"));
        assertEquals(Optional.of(alice2), directory.find("alice2"));
        assertEquals(
                List.of(alice, alice2),
                directory.list().stream()
                        .sorted(Comparator.comparing(Peer::name))
                        .toList());
    }

    @Test
    final void onlyAWholeNameFindsAPeer() throws Exception {
        PeerDirectory directory = newDirectory(List.of(alice));

        for (String name : List.of("bob", "alic", "alice2", "alic_", "lice")) {
            assertEquals(Optional.empty(), directory.find(name), name);
        }
    }

    @Test
    final void havingNoPeersIsNoFailure() throws Exception {
        PeerDirectory directory = newDirectory(List.of());

        assertEquals(List.of(), directory.list());
        assertEquals(Optional.empty(), directory.find("alice"));
    }

    @Test
    final void manyFirstLookUpsAtOnceAllFindThePeer() throws Exception {
        PeerDirectory directory = newDirectory(List.of(alice));

        assertEquals(Collections.nCopies(8, Optional.of(alice)), AtOnce.run(8, () -> directory.find("alice")));
    }

    private static Peer peer(String name) {
        return new Peer(
                name,
                "reviewer",
                "hermes",
                URI.create("http://" + name + ".example:8760/mesh/receive"),
                SigningKey.generate().verifyingKey());
    }
}
