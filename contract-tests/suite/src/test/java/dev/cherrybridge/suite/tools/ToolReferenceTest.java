package dev.cherrybridge.suite.tools;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.mesh.LocalAgent;
import dev.cherrybridge.mesh.Mesh;
import dev.cherrybridge.mesh.MeshDatabase;
import dev.cherrybridge.mesh.PeerDirectory;
import dev.cherrybridge.mesh.SigningKey;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.scope.Caller;
import dev.cherrybridge.tools.ErrorCode;
import dev.cherrybridge.tools.ToolDefinition;
import dev.cherrybridge.tools.cherry.CherryTools;
import dev.cherrybridge.tools.client.Truncation;
import dev.cherrybridge.tools.client.WaitAnswer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps the reference page true to the definitions. */
class ToolReferenceTest {
    private static final Path PAGE = Path.of("../../docs/tools.md");
    private static final Pattern FIRST_CELL = Pattern.compile("^\\| `([a-z-]+)` \\|", Pattern.MULTILINE);

    @Test
    void everyToolStandsThereAsItIsDefined(@TempDir Path directory) throws IOException {
        String page = page();
        String written = page.substring(0, page.indexOf("-->\n", page.indexOf("<!-- Generated")) + 4);
        String expected = written
                + allTools(directory).stream().map(ToolReferenceTest::entry).collect(Collectors.joining());
        Path fresh =
                Files.writeString(Files.createDirectories(Path.of("target")).resolve("tools.md"), expected);

        assertThat(page)
                .withFailMessage("docs/tools.md is out of date. Copy %s over it.", fresh.toAbsolutePath())
                .isEqualTo(expected);
    }

    @Test
    void everyErrorCodeStandsUnderItsKind() throws IOException {
        Map<Boolean, List<String>> codes = Stream.of(ErrorCode.values())
                .collect(Collectors.partitioningBy(
                        ErrorCode::isRefusal, Collectors.mapping(ErrorCode::text, Collectors.toList())));

        assertThat(rowsOf("Refusals")).containsExactlyInAnyOrderElementsOf(codes.get(true));
        assertThat(rowsOf("Failures")).containsExactlyInAnyOrderElementsOf(codes.get(false));
    }

    @Test
    void everyStatusAndReasonIsExplained() throws IOException {
        assertThat(rowsOf("Wait answers"))
                .containsExactlyElementsOf(Stream.of(WaitAnswer.Status.values())
                        .map(WaitAnswer.Status::wireName)
                        .toList());
        assertThat(rowsOf("Truncation"))
                .containsExactlyElementsOf(Stream.of(Truncation.Reason.values())
                        .map(Truncation.Reason::wireName)
                        .toList());
        assertThat(rowsOf("Pairing results"))
                .containsAll(Stream.of(PairingOutcome.Reason.values())
                        .map(PairingOutcome.Reason::text)
                        .toList());
    }

    private static List<ToolDefinition> allTools(Path directory) throws IOException {
        try (MeshDatabase database = new MeshDatabase(directory.resolve("mesh.db"));
                Mesh mesh = Mesh.builder()
                        .peers(PeerDirectory.of())
                        .cacheDir(directory.resolve("peers"))
                        .agent(LocalAgent.builder("reader", database.mailbox("reader"))
                                .key(SigningKey.generate())
                                .build())
                        .build();
                CherryBridge bridge = CherryBridge.builder()
                        .dataDir(directory.resolve("profile"))
                        .extraTools(CherryTools.EXTRA_NAMES.toArray(String[]::new))
                        .mesh(mesh)
                        .build()) {
            return bridge.tools().list(new Caller.Owner());
        }
    }

    private static String entry(ToolDefinition tool) {
        String effect = tool.effect().name().toLowerCase(Locale.ROOT).replace('_', '-');
        return "\n### " + tool.name() + "\n\n*" + effect + ".* " + tool.description()
                + "\n\n| Argument | Type | Meaning |\n| --- | --- | --- |\n" + rows("", tool.inputSchema());
    }

    /** A row for each member of an object that has a description, and for theirs in turn. */
    private static String rows(String prefix, JsonNode object) {
        StringBuilder rows = new StringBuilder();
        object.path("properties").forEachEntry((name, schema) -> {
            if (schema.has("description")) {
                boolean required = object.path("required")
                        .valueStream()
                        .anyMatch(each -> each.asText().equals(name));
                rows.append("| `%s%s` | %s%s | %s |\n"
                                .formatted(
                                        prefix,
                                        name,
                                        type(schema),
                                        required ? ", required" : "",
                                        schema.get("description").asText().replace("|", "\\|")))
                        .append(rows(prefix + name + ".", schema))
                        .append(rows(prefix + name + "[].", schema.path("items")));
            }
        });
        return rows.toString();
    }

    private static String type(JsonNode schema) {
        if (schema.has("enum")) {
            return schema.get("enum")
                    .valueStream()
                    .map(value -> "`" + value.asText() + "`")
                    .collect(Collectors.joining(" / "));
        }
        return schema.has("items")
                ? "array of " + type(schema.get("items"))
                : schema.get("type").asText();
    }

    /** The first cells of the first table under a heading. */
    private static List<String> rowsOf(String heading) throws IOException {
        String page = page();
        int body = page.indexOf("\n| ---", page.indexOf("# " + heading + "\n"));
        return FIRST_CELL
                .matcher(page.substring(body, page.indexOf("\n\n", body)))
                .results()
                .map(row -> row.group(1))
                .toList();
    }

    private static String page() throws IOException {
        return Files.readString(PAGE).replace("\r\n", "\n");
    }
}
