package com.example.mesh;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.mesh.SendResult.Status;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemberTest {
    private final Envelope question = Envelope.of("alice", "bob", "Ready?");

    @TempDir
    Path stores;

    @Test
    void aTrustedPeersMessageArrivesOnceAndItsAnswerRefersToIt() throws Exception {
        try (Member alice = new Member("alice", stores.resolve("a"));
                Member bob = new Member("bob", stores.resolve("b"))) {
            alice.trust(bob);
            bob.trust(alice);

            assertEquals(Status.DELIVERED, alice.send(question).status());
            assertEquals(Status.DUPLICATE, alice.send(question).status());
            assertEquals(
                    Status.DELIVERED, bob.send(bob.receive().answer("Yes.")).status());

            Envelope answer = alice.receive().envelope();
            assertEquals("Yes.", answer.body());
            assertEquals(question.id(), answer.ref());
        }
    }

    @Test
    void aStrangerIsRefused() throws Exception {
        try (Member alice = new Member("alice", stores.resolve("a"));
                Member bob = new Member("bob", stores.resolve("b"))) {
            alice.trust(bob);

            assertEquals(Status.UNAUTHORIZED, alice.send(question).status());
        }
    }
}
