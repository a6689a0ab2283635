package com.example.mesh;

import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.mesh.IdentityStore;
import dev.cherrybridge.mesh.LocalAgent;
import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.mesh.MeshException;
import dev.cherrybridge.mesh.MeshMessage;
import dev.cherrybridge.mesh.SendResult;
import dev.cherrybridge.mesh.SigningKey;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** An agent with a new key and a listener of its own, which believes the peers in its identity store. */
final class Member implements AutoCloseable {
    private final QueueInbox inbox = new QueueInbox();
    private final IdentityStore peers;
    private final Mesh mesh;
    private final URI url;

    Member(String name, Path store) throws IOException {
        LocalAgent agent =
                LocalAgent.builder(name, inbox).key(SigningKey.generate()).build();
        peers = new IdentityStore(store);
        mesh = Mesh.builder().peers(peers).agent(agent).port(0).build();
        url = URI.create("http://127.0.0.1:" + mesh.listen().getPort() + "/mesh/receive");
    }

    /** Puts the other's {@code identity.yaml} into this member's store, as a person would copy it there. */
    void trust(Member other) throws IOException, MeshException {
        LocalAgent agent = other.mesh.self();
        Path file = peers.fileOf(agent.name());
        Files.createDirectories(file.getParent());
        Files.writeString(file, agent.identityYaml(other.url));
    }

    SendResult send(Envelope envelope) throws InterruptedException {
        return mesh.send(envelope);
    }

    MeshMessage receive() throws InterruptedException {
        return inbox.take();
    }

    @Override
    public void close() {
        mesh.close();
    }
}
