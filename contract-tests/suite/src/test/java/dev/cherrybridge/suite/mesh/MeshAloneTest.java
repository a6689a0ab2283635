package dev.cherrybridge.suite.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.mesh.LocalAgent;
import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.mesh.Peer;
import dev.cherrybridge.mesh.PeerDirectory;
import dev.cherrybridge.mesh.SigningKey;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;

/** The mesh as a harness gets it, with neither Netty nor SQLite to be found. */
class MeshAloneTest {
    @Test
    void aMessageIsSentAndReceived() throws Exception {
        List<URL> kept = new ArrayList<>();
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            // The manifest of the program's jar names every library.
            if (!entry.contains("netty-") && !entry.contains("sqlite-jdbc") && !entry.endsWith("cherry-bridge.jar")) {
                kept.add(Path.of(entry).toUri().toURL());
            }
        }
        try (URLClassLoader alone =
                new URLClassLoader(kept.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            assertThat(alone.findResource("org/sqlite/JDBC.class")).isNull();
            assertThat(alone.findResource("io/netty/channel/Channel.class")).isNull();
            Callable<?> harness = (Callable<?>)
                    alone.loadClass(Harness.class.getName()).getConstructor().newInstance();
            assertThat(harness.call()).isEqualTo("hello");
        }
    }

    public static final class Harness implements Callable<String> {
        @Override
        public String call() throws Exception {
            SigningKey key = SigningKey.generate();
            try (Asker peers = new Asker(PeerDirectory.of(new Peer("bob", "", "", null, key.verifyingKey())));
                    Mesh mesh = Mesh.builder()
                            .peers(PeerDirectory.of(peers.as("alice")))
                            .agent(LocalAgent.builder("bob", peers).key(key).build())
                            .build()) {
                mesh.send(Envelope.of("bob", "alice", "hello"));
                return peers.nextReply().body();
            }
        }
    }
}
