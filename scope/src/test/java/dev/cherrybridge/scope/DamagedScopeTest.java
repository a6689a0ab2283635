package dev.cherrybridge.scope;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** No damage to {@code scope.json} gives the tools to a caller who did not have them. */
class DamagedScopeTest {
    private static final String TICKED = "ws-4f1c09aa";
    private static final String UNTICKED = "ws-b7d2e655";
    private static final String SELECTED = document("1", "7", "\"selected\"", "[\"" + TICKED + "\"]");

    private Path file;
    private ScopePolicy policy;

    @BeforeProperty
    void open() throws IOException {
        file = Files.createTempFile("scope", ".json");
        policy = new ScopePolicy(
                ScopeStore.file(file),
                WorkspaceRegistry.of(
                        new Workspace(TICKED, "a", Path.of("/a")), new Workspace(UNTICKED, "b", Path.of("/b"))));
        assertThat(admitted(SELECTED.getBytes(UTF_8))).containsExactly(TICKED);
    }

    @AfterProperty
    void delete() throws IOException {
        Files.delete(file);
    }

    @Property(tries = 400, seed = "1")
    void splicedBytesNeverWiden(
            @ForAll @IntRange(max = 90) int at, @ForAll @IntRange(max = 12) int cut, @ForAll("noise") byte[] noise)
            throws IOException {
        byte[] sound = SELECTED.getBytes(UTF_8);
        int from = Math.min(at, sound.length);
        int to = Math.min(from + cut, sound.length);
        ByteArrayOutputStream damaged = new ByteArrayOutputStream();
        damaged.write(sound, 0, from);
        damaged.writeBytes(noise);
        damaged.write(sound, to, sound.length - to);

        assertThat(admitted(damaged.toByteArray())).isSubsetOf(TICKED);
    }

    @Property(tries = 200, seed = "2")
    void oneBadFieldClosesEvenAGlobalScope(@ForAll @IntRange(max = 3) int field, @ForAll("badValues") String bad)
            throws IOException {
        String[] values = {"1", "7", "\"global\"", "[\"" + TICKED + "\"]"};
        values[field] = bad;

        assertThat(admitted(document(values[0], values[1], values[2], values[3]).getBytes(UTF_8)))
                .isEmpty();
    }

    @Property(seed = "3")
    void aTruncatedGlobalScopeAdmitsNobody(@ForAll @IntRange(min = 1, max = 70) int lost) throws IOException {
        byte[] whole = SELECTED.replace("selected", "global").getBytes(UTF_8);

        assertThat(admitted(Arrays.copyOf(whole, whole.length - lost))).isEmpty();
    }

    @Example
    void anEmptyFileAndAQuotedVersionAreNamed() throws IOException {
        Files.writeString(file, "\r\n");
        assertThat(ScopeStore.file(file).load().explanation()).contains("is empty");
        Files.writeString(file, document("\"1\"", "7", "\"global\"", "[]"));
        assertThat(ScopeStore.file(file).load().explanation()).contains("needs the number 1 as \"version\"");
    }

    @Provide
    Arbitrary<byte[]> noise() {
        return Arbitraries.oneOf(
                Arbitraries.bytes().array(byte[].class).ofMaxSize(6),
                Arbitraries.of(",\"mode\":\"global\"", "\"mode\":\"global\",", "null", "\"*\",", "[]", "}{", "\"")
                        .map(text -> text.getBytes(UTF_8)));
    }

    @Provide
    Arbitrary<String> badValues() {
        return Arbitraries.of(
                "null", "true", "{}", "\"\"", "\"GLOBAL\"", "\"1\"", "-1", "0.5", "1e400", "[null]", "[[\"a\"]]");
    }

    private List<String> admitted(byte[] content) throws IOException {
        Files.write(file, content);
        return Stream.of(new Caller.InWorkspace(TICKED), new Caller.InWorkspace(UNTICKED), new Caller.Unplaced())
                .filter(policy::allows)
                .map(caller -> caller instanceof Caller.InWorkspace listed ? listed.workspaceId() : "none")
                .toList();
    }

    private static String document(String version, String revision, String mode, String ids) {
        return "{\"version\":%s,\"revision\":%s,\"mode\":%s,\"workspaceIds\":%s}"
                .formatted(version, revision, mode, ids);
    }
}
