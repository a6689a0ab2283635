package dev.cherrybridge.suite.mesh;

import dev.cherrybridge.mesh.AgentInbox;
import dev.cherrybridge.mesh.AgentLink;
import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.mesh.Handover;
import dev.cherrybridge.mesh.LocalAgent;
import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.mesh.MeshException;
import dev.cherrybridge.mesh.MeshMessage;
import dev.cherrybridge.mesh.Peer;
import dev.cherrybridge.mesh.PeerDirectory;
import dev.cherrybridge.mesh.SigningKey;
import java.io.IOException;
import java.net.URI;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The peers alice and carol: they sign envelopes, and collect the replies that their listener verified. */
final class Asker implements AgentInbox, AutoCloseable {
    static final SigningKey KEY = SigningKey.generate();

    final URI url;
    private final BlockingQueue<Envelope> replies = new LinkedBlockingQueue<>();
    private final Mesh mesh;
    volatile Handover answer = Handover.TAKEN;
    volatile CompletableFuture<Void> beforeAnswering = CompletableFuture.completedFuture(null);

    Asker(PeerDirectory peers) throws IOException {
        mesh = Mesh.builder()
                .port(0)
                .peers(peers)
                .agent(LocalAgent.builder("alice", this)
                        .maxInjectedPerTurn(1000)
                        .build())
                .agent(LocalAgent.builder("carol", this)
                        .maxInjectedPerTurn(1000)
                        .build())
                .build();
        url = URI.create("http://127.0.0.1:" + mesh.listen().getPort() + "/mesh/receive");
    }

    /** From alice to bob, asking for work. */
    static Envelope task(String id) {
        return Envelope.of("alice", "bob", "text of " + id).withId(id).withAction(Envelope.Action.DO);
    }

    static Envelope question(String id) {
        return task(id).withReply(Envelope.Reply.YES);
    }

    static String post(Envelope envelope, int port) throws IOException {
        return new SignedPost(envelope, KEY).to(port);
    }

    Peer as(String name) {
        return new Peer(name, "", "", url, KEY.verifyingKey());
    }

    String identityYaml() throws MeshException {
        return LocalAgent.builder("alice", this).key(KEY).build().identityYaml(url);
    }

    Envelope nextReply() throws InterruptedException {
        return Objects.requireNonNull(replies.poll(60, TimeUnit.SECONDS), "no reply came");
    }

    boolean hasReply() {
        return !replies.isEmpty();
    }

    @Override
    public void attach(AgentLink link) {}

    @Override
    public State state() {
        return State.IDLE;
    }

    @Override
    public Handover followup(MeshMessage message) {
        return inject(message);
    }

    @Override
    public Handover steer(MeshMessage message) {
        return inject(message);
    }

    @Override
    public Handover inject(MeshMessage message) {
        Handover now = answer;
        if (now == Handover.TAKEN) {
            replies.add(message.envelope());
        }
        beforeAnswering.join();
        return now;
    }

    @Override
    public void close() {
        mesh.close();
    }
}
