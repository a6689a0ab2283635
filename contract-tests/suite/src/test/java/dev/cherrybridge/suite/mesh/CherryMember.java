package dev.cherrybridge.suite.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.fake.FakeRun;
import dev.cherrybridge.fake.Runs;
import dev.cherrybridge.mesh.Envelope;
import dev.cherrybridge.mesh.LocalAgent;
import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.mesh.MeshDatabase;
import dev.cherrybridge.mesh.Peer;
import dev.cherrybridge.mesh.PeerDirectory;
import dev.cherrybridge.mesh.SigningKey;
import dev.cherrybridge.testkit.FakeDesktopExtension;
import dev.cherrybridge.tools.mesh.Backlog;
import dev.cherrybridge.tools.mesh.CherryInbox;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The mesh agent bob on a fake desktop, as an embedder sets him up. alice may wake him, and carol may not. */
@ExtendWith(NettyLeakCheck.class)
abstract class CherryMember {
    static final String SESSION = "s-1";
    static final String SEND = "agent.messages.send";

    private static final SigningKey KEY = SigningKey.generate();

    @RegisterExtension
    final FakeDesktopExtension cherry = FakeDesktopExtension.create();

    @TempDir
    Path dir;

    Asker peers;
    CherryInbox inbox;
    MeshDatabase.Limits limits = MeshDatabase.Limits.DEFAULT;
    private MeshDatabase database;
    private Mesh mesh;
    private int port;

    @BeforeEach
    final void meet() throws IOException {
        peers = new Asker(PeerDirectory.of(new Peer("bob", "", "", null, KEY.verifyingKey())));
        cherry.fake().contents().addSession(SESSION);
    }

    @AfterEach
    final void part() throws IOException {
        stop();
        peers.close();
    }

    final void start() throws IOException {
        start(bob -> bob.sessionId(SESSION));
    }

    final void start(Consumer<LocalAgent.Builder> settings) throws IOException {
        open(settings);
        inbox.start(cherry.bridge().client(), mesh);
    }

    /** Receives, but runs no turn. */
    final void open(Consumer<LocalAgent.Builder> settings) throws IOException {
        stop();
        database = new MeshDatabase(dir.resolve("mesh.db"), limits);
        inbox = new CherryInbox(database, cherry.deviceId(), FakeDesktop.AGENT_ID);
        LocalAgent.Builder bob = LocalAgent.builder("bob", inbox).key(KEY).wake("alice");
        settings.accept(bob);
        mesh = Mesh.builder()
                .port(0)
                .peers(PeerDirectory.of(peers.as("alice"), peers.as("carol")))
                .agent(bob.build())
                .build();
        port = mesh.listen().getPort();
    }

    final void stop() throws IOException {
        if (mesh != null) {
            inbox.close();
            mesh.close();
            database.close();
            mesh = null;
        }
    }

    final String post(Envelope envelope) throws IOException {
        return Asker.post(envelope, port);
    }

    final String health() throws IOException {
        return SignedPost.exchange(port, "GET /mesh/health HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(UTF_8));
    }

    /** One whole turn with its reply. */
    final Envelope ask(String id) throws Exception {
        assertThat(post(Asker.question(id))).isEqualTo("delivered");
        Envelope reply = peers.nextReply();
        assertThat(reply.ref()).isEqualTo(id);
        return reply;
    }

    final Runs runs() {
        return cherry.fake().runs();
    }

    /** The ids of the messages in a run's text. */
    static List<String> members(FakeRun run) {
        return Pattern.compile("(?m)^\\[mesh from \\S+ . id (\\S+)")
                .matcher(run.text())
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    /** The database signals nobody, so this looks again and again. */
    final Backlog awaitBacklog(Predicate<Backlog> wanted) throws IOException {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
        Backlog backlog = inbox.backlog();
        while (!wanted.test(backlog)) {
            assertThat(deadline - System.nanoTime())
                    .as("time left, at %s", backlog)
                    .isPositive();
            LockSupport.parkNanos(2_000_000);
            backlog = inbox.backlog();
        }
        return backlog;
    }
}
