package dev.cherrybridge.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MailboxTest {
    @TempDir
    Path dir;

    private final List<MeshDatabase> opened = new ArrayList<>();

    @AfterEach
    void close() throws IOException {
        for (MeshDatabase database : opened) {
            database.close();
        }
    }

    @Test
    void keepsMessagesUntilTheirCursorIsPassedBack() throws Exception {
        Mailbox mailbox = open(MeshDatabase.Limits.DEFAULT).mailbox("Bob");
        Mesh mesh = meshOver(mailbox);
        Envelope first =
                Envelope.of("alice", "bob", "nul\0 \ud83c\udf52").withRef("r").withSessions("s", "t");
        deliver(mesh, first);
        deliver(mesh, Envelope.of("carol", "bob", "\n  indented"));
        deliver(mesh, Envelope.of("carol", "bob", ""));

        Mailbox.Page page = mailbox.read(null, 1, Duration.ZERO);
        assertThat(page.entries()).containsExactly(new Mailbox.Entry(first, Mode.FOLLOWUP, Vectors.NOW));
        assertThat(mailbox.read(null, 1, Duration.ZERO)).isEqualTo(page);

        Mailbox.Page rest = mailbox.read(page.nextCursor(), 9, Duration.ZERO);
        assertThat(rest.entries()).extracting(entry -> entry.envelope().body()).containsExactly("  indented", "");
        assertThat(open(MeshDatabase.Limits.DEFAULT).mailbox("bob").read(null, 9, Duration.ZERO))
                .isEqualTo(rest);

        Mailbox.Page none = new Mailbox.Page(List.of(), rest.nextCursor());
        assertThat(mailbox.read(rest.nextCursor(), 9, Duration.ZERO)).isEqualTo(none);
        assertThat(mailbox.read(page.nextCursor(), 9, Duration.ofMillis(1))).isEqualTo(none);
        assertThat(deliver(meshOver(open(MeshDatabase.Limits.DEFAULT).mailbox("bob")), first))
                .isEqualTo("duplicate");
    }

    @Test
    void aForeignOrMistypedCursorLetsNothingGo() throws Exception {
        MeshDatabase database = open(MeshDatabase.Limits.DEFAULT);
        Mailbox mailbox = database.mailbox("bob");
        String start = mailbox.read(null, 1, Duration.ZERO).nextCursor();
        deliver(meshOver(mailbox), Rig.fromAlice("a"));
        for (String cursor : List.of(
                "1",
                "",
                "1" + start.substring(1),
                database.mailbox("dave").read(null, 1, Duration.ZERO).nextCursor())) {
            assertThatIllegalArgumentException().isThrownBy(() -> mailbox.read(cursor, 1, Duration.ZERO));
        }
        assertThat(mailbox.usage()).isEqualTo(new Mailbox.Usage(1, false));
    }

    @Test
    void aFullMailboxAnswers503UntilItIsRead() throws Exception {
        Mailbox mailbox = open(new MeshDatabase.Limits(2, 10, 99)).mailbox("bob");
        Mesh mesh = meshOver(mailbox);
        assertThat(deliver(mesh, Envelope.of("carol", "bob", "x".repeat(11)))).isEqualTo("413");
        assertThat(deliver(mesh, Rig.fromAlice("a"))).isEqualTo("followup");
        assertThat(deliver(mesh, Envelope.of("carol", "bob", "x".repeat(7)))).isEqualTo("503");
        assertThat(deliver(mesh, Rig.fromAlice("b"))).isEqualTo("inject");
        Envelope empty = Envelope.of("carol", "bob", "");
        assertThat(deliver(mesh, empty)).isEqualTo("503");
        assertThat(deliver(mesh, Rig.fromAlice("a"))).isEqualTo("duplicate");
        assertThat(mailbox.usage()).isEqualTo(new Mailbox.Usage(2, true));

        mailbox.read(mailbox.read(null, 9, Duration.ZERO).nextCursor(), 1, Duration.ZERO);
        assertThat(deliver(mesh, empty)).isEqualTo("inject");
        assertThat(deliver(mesh, Envelope.of("carol", "bob", "x".repeat(10)))).isEqualTo("inject");
    }

    @Test
    void neitherCapNorBreakerRefuses() {
        Mesh mesh = meshOver(open(MeshDatabase.Limits.DEFAULT).mailbox("bob"));
        assertThat(IntStream.range(0, 6)
                        .mapToObj(n -> deliver(mesh, Rig.fromAlice("m" + n).withAction(Envelope.Action.DO))))
                .containsOnly("steer");
    }

    @Test
    void aPageEndsAfterAMebibyte() throws Exception {
        Mailbox mailbox = open(MeshDatabase.Limits.DEFAULT).mailbox("bob");
        Mesh mesh = meshOver(mailbox);
        IntStream.range(0, 6).forEach(n -> deliver(mesh, Envelope.of("carol", "bob", "x".repeat(250_000))));
        assertThat(mailbox.read(null, 99, Duration.ZERO).entries()).hasSize(5);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aWaitingReadSeesANewMessage(boolean sameConnection) throws Exception {
        Mailbox writer = open(MeshDatabase.Limits.DEFAULT).mailbox("bob");
        Mailbox reader =
                sameConnection ? writer : open(MeshDatabase.Limits.DEFAULT).mailbox("bob");
        reader.usage();
        FutureTask<Mailbox.Page> read = new FutureTask<>(() -> reader.read(null, 9, Duration.ofDays(1)));
        Thread thread = new Thread(read);
        thread.start();
        while (thread.isAlive() && thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        deliver(meshOver(writer), Rig.fromAlice("a"));
        assertThat(read.get().entries()).hasSize(1);
    }

    @Test
    void aMessageThatCannotBeWrittenLeavesNoIdBehind() throws Exception {
        MeshDatabase database = open(MeshDatabase.Limits.DEFAULT);
        database.open();
        Mesh mesh = meshOver(database.mailbox("bob"));
        try (Connection other = DriverManager.getConnection("jdbc:sqlite:" + file().toUri());
                Statement statement = other.createStatement()) {
            statement.execute("CREATE TRIGGER fault BEFORE INSERT ON seen BEGIN SELECT RAISE(FAIL, 'disk full'); END");
            assertThat(deliver(mesh, Rig.fromAlice("a"))).isEqualTo("503");
            statement.execute("DROP TRIGGER fault");
        }
        assertThat(deliver(mesh, Rig.fromAlice("a"))).isEqualTo("followup");
        assertThat(database.mailbox("bob").read(null, 9, Duration.ZERO).entries())
                .hasSize(1);
    }

    @Test
    void theFilesAreOwnerOnlyAndADamagedOneIsKept() throws Exception {
        MeshDatabase database = open(MeshDatabase.Limits.DEFAULT);
        database.open();
        if (FileSystems.getDefault().supportedFileAttributeViews().contains("posix")) {
            for (String suffix : List.of("", "-wal", "-shm")) {
                assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(file() + suffix))))
                        .isEqualTo("rw-------");
            }
        }
        database.close();
        Files.writeString(file(), "not a database ".repeat(99));
        assertThatThrownBy(open(MeshDatabase.Limits.DEFAULT)::open)
                .hasMessageContaining("mesh.db")
                .hasMessageContaining("move it aside");
        assertThat(file()).hasContent("not a database ".repeat(99));
    }

    private Path file() {
        return dir.resolve("odd #1 100%/mesh.db");
    }

    private MeshDatabase open(MeshDatabase.Limits limits) {
        MeshDatabase database = new MeshDatabase(file(), limits);
        opened.add(database);
        return database;
    }

    private static Mesh meshOver(Mailbox mailbox) {
        return Mesh.builder()
                .clock(() -> Vectors.NOW)
                .peers(new Rig().mesh.peers())
                .agent(LocalAgent.builder("bob", mailbox).wake("alice").build())
                .build();
    }

    private static String deliver(Mesh mesh, Envelope envelope) {
        SignedRequest request = Rig.sign(envelope, Vectors.NOW);
        return Rig.outcome(Rig.post(mesh, request.timestamp, request.signature, request.body));
    }
}
