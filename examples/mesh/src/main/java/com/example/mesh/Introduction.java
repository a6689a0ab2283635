package com.example.mesh;

import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.mesh.SendResult;
import java.io.IOException;
import java.nio.file.Path;

/** Two agents exchange their identity files, then a question and its answer. */
public final class Introduction {
    private Introduction() {}

    public static void main(String[] args) throws Exception {
        try (Member alice = new Member("alice", Path.of("target/peers-of-alice"));
                Member bob = new Member("bob", Path.of("target/peers-of-bob"))) {
            alice.trust(bob);
            bob.trust(alice);

            require(alice.send(
                    Envelope.of("alice", "bob", "Is the build green?").withReply(Envelope.Reply.YES)));
            require(bob.send(bob.receive().answer("It is.")));

            System.out.println(alice.receive().prompt());
        }
    }

    private static void require(SendResult result) throws IOException {
        if (!result.isDelivered()) {
            throw new IOException(result.status() + ": " + result.detail());
        }
    }
}
