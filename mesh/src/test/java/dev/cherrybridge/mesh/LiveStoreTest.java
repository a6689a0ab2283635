package dev.cherrybridge.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Reads the real store that {@code MESH_LIVE_STORE} names. It writes nothing and dials nobody. */
@EnabledIfEnvironmentVariable(named = "MESH_LIVE_STORE", matches = ".+")
class LiveStoreTest {
    @Test
    void everyIdentityHasAUsableKeyAndUrl() throws IOException {
        IdentityStore store = new IdentityStore(Path.of(System.getenv("MESH_LIVE_STORE")));
        assertThat(store.problems())
                .filteredOn(problem -> Files.exists(problem.file()))
                .isEmpty();
        assertThat(store.list()).isNotEmpty().allMatch(peer -> peer.key() != null && peer.url() != null);
    }
}
