package dev.cherrybridge.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdentityStoreTest {
    static final URI URL = URI.create("http://127.0.0.1:8760/mesh/receive");

    @TempDir
    Path root;

    static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    static String identity(String name, SigningKey key) {
        return IdentityFile.write(name, "", "Reviews plans", URL, key.verifyingKey());
    }

    @Test
    void writesTheSpellingThatAllPeersRead() {
        assertThat(identity("alice", Vectors.ALICE)).isEqualTo("""
                id: alice
                name: alice
                role: agent
                description: Reviews plans
                transports:
                  hermes_webhook:
                    protocol: hermes-webhook
                    url: http://127.0.0.1:8760/mesh/receive
                    auth:
                      public_key: |
                        -----BEGIN PUBLIC KEY-----
                        MCowBQYDK2VwAyEAoQQsMG3RHTexRwZkKR93/QYTusW4Nz+F1Y/AxOk3sXk=
                        -----END PUBLIC KEY-----
                """);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "no",
                "007",
                "a: b # c",
                "x\npublic_key: y",
                "\u5ba1\u9605 \ud83c\udf52",
                "del\u007f nel\u0085 ls\u2028 end",
                "'\"\\"
            })
    void anyRoleStaysText(String role) throws IOException {
        IdentityStore store = new IdentityStore(root);
        write(store.fileOf("007"), IdentityFile.write("007", role, role, URL, Vectors.ALICE.verifyingKey()));
        assertThat(store.list()).containsExactly(new Peer("007", role, "", URL, Vectors.ALICE.verifyingKey()));
    }

    @Test
    void aBrokenFileCostsOnlyItsPeerAndIsNamedWithoutBeingQuoted() throws IOException {
        IdentityStore store = new IdentityStore(root);
        write(store.fileOf("alice"), identity("alice", Vectors.ALICE));
        write(store.fileOf("quote"), "name: 'SECRET\n\tx");
        write(store.fileOf("twice"), "url: SECRET\nurl: b\n");
        write(store.fileOf("deep"), "a: " + "[".repeat(20_000));
        write(store.fileOf("huge"), "#".repeat(70_000));
        write(store.fileOf("empty"), "");
        write(store.fileOf("aliases"), "a: &a [" + "{},".repeat(4000) + "]\nb: [" + "*a ,".repeat(9000) + "]");
        Files.createDirectories(store.fileOf("folder"));
        write(root.resolve("notes.txt"), "not a peer");

        assertThat(store.list()).extracting(Peer::name).containsExactly("alice");
        assertThat(store.problems())
                .extracting(problem -> problem.file().getParent().getFileName().toString())
                .containsExactly("aliases", "deep", "empty", "folder", "huge", "quote", "twice");
        assertThat(store.problems().toString()).doesNotContain("SECRET");
    }

    @Test
    void readsUtf16NoBreakSpacesAndAliases() throws IOException {
        IdentityStore store = new IdentityStore(root);
        write(store.fileOf("alice"), "");
        Files.writeString(
                store.fileOf("alice"),
                "\ufeff" + identity("alice", Vectors.ALICE).replace(": ", ":\u00a0"),
                StandardCharsets.UTF_16LE);
        write(store.fileOf("carol"), "a2a_url: &u " + URL + "\nurl: *u\nplatforms: {openclaw: {}}\n");
        assertThat(store.list())
                .containsExactly(
                        new Peer("alice", "agent", "", URL, Vectors.ALICE.verifyingKey()),
                        new Peer("carol", "", "openclaw", URL, null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"..", "../outside", "a/../../outside", "..\\outside", "/outside", "c:outside", ".", ""})
    void aNameNeverLeavesTheStore(String name) throws IOException {
        write(root.resolve("identity.yaml"), identity("x", Vectors.ALICE));
        write(root.resolve("outside/identity.yaml"), identity("outside", Vectors.ALICE));
        IdentityStore store = new IdentityStore(
                Files.createDirectories(root.resolve("store/a")).getParent());
        assertThat(store.find(name)).isEmpty();
        assertThatIllegalArgumentException().isThrownBy(() -> store.fileOf(name));
    }

    @Test
    void aFileMayRenameItsPeerButNotTakeAnothersName() throws IOException {
        IdentityStore store = new IdentityStore(root);
        write(root.resolve("Alice/identity.yaml"), identity("Alice", Vectors.ALICE));
        write(store.fileOf("mallory"), identity("alice", Vectors.CAROL));
        write(store.fileOf("box-7"), identity("carol", Vectors.CAROL));

        assertThat(store.list()).extracting(Peer::name).containsExactlyInAnyOrder("alice", "mallory", "carol");
        assertThat(store.find("alice").orElseThrow().key()).isEqualTo(Vectors.ALICE.verifyingKey());
        assertThat(store.find("carol")).isPresent();
        assertThat(store.problems()).extracting(IdentityStore.Problem::file).containsExactly(store.fileOf("mallory"));
    }

    @Test
    void aNewPeerIsFoundAtOnceAndAMissingStoreIsAnError() throws IOException {
        IdentityStore store = new IdentityStore(root.resolve("later"));
        assertThatThrownBy(store::list).hasMessageContaining("later does not exist");
        assertThat(store.find("alice")).isEmpty();
        write(store.fileOf("alice"), identity("alice", Vectors.ALICE));
        assertThat(store.find("alice")).isPresent();
    }
}
