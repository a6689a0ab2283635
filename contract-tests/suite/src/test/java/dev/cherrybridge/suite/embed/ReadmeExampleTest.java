package dev.cherrybridge.suite.embed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.testkit.FakeDesktopExtension;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the README's own text, and compiles the embedding manual's, so that neither can go stale. */
@ExtendWith(NettyLeakCheck.class)
class ReadmeExampleTest {
    private static final Path README = Path.of("../../README.md");
    private static final Pattern EXAMPLE = Pattern.compile("(?s)\n## As a library\n.*?```java\n(.*?)```");
    private static final String CLASS = """
            import dev.cherrybridge.bridge.*;
            import dev.cherrybridge.tools.client.*;

            public class Example {
                public static void run(java.nio.file.Path profile) throws InterruptedException {
                    EXAMPLE
                }
            }
            """;

    private static final Path MANUAL = Path.of("../../docs/embedding.md");
    private static final String MANUAL_CLASS = """
            import static org.junit.jupiter.api.Assertions.*;

            import dev.cherrybridge.bridge.*;
            import dev.cherrybridge.pool.*;
            import dev.cherrybridge.scope.*;
            import dev.cherrybridge.testkit.*;
            import dev.cherrybridge.tools.*;
            import dev.cherrybridge.tools.client.*;
            import java.nio.file.Path;

            class Example {
                CherryBridge bridge;
                FakeDesktopExtension cherry;

                void run(String qrCodeText, Path secretDirectory, Path shopDirectory) throws InterruptedException {
                    EXAMPLE
                }
            }
            """;

    @RegisterExtension
    final FakeDesktopExtension cherry = FakeDesktopExtension.create().withFake(fake -> fake.name("studio"));

    @TempDir
    Path profile;

    @TempDir
    Path classes;

    @Test
    void itHasTenLinesAtMostPrintsTheReplyAndLeavesNoThread() throws Exception {
        Matcher example = EXAMPLE.matcher(Files.readString(README).replace("\r\n", "\n"));
        assertThat(example.find()).as("a Java block under \"As a library\"").isTrue();
        assertThat(example.group(1).lines()).hasSizeLessThanOrEqualTo(10);
        compile(CLASS.replace("EXAMPLE", example.group(1)));
        try (CherryBridge bridge = CherryBridge.builder().dataDir(profile).build()) {
            bridge.pool()
                    .pair(cherry.fake().pairing().invite(), "Test")
                    .outcome()
                    .join();
        }
        NewThreads threads = new NewThreads();

        String printed = run();

        assertThat(threads.alive()).isEmpty();
        assertThat(printed)
                .contains("echo: " + cherry.fake().runs().started().get(0).text());
    }

    @Test
    void theManualsExamplesCompile() throws IOException {
        List<String> blocks = Pattern.compile("(?s)```java\\R(.*?)```")
                .matcher(Files.readString(MANUAL))
                .results()
                .map(block -> block.group(1))
                .toList();

        assertThat(blocks).isNotEmpty();
        compile(MANUAL_CLASS.replace("EXAMPLE", String.join("", blocks)));
    }

    private void compile(String code) throws IOException {
        Path source = Files.writeString(classes.resolve("Example.java"), code);
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        errors,
                        errors,
                        "-proc:none",
                        "-encoding",
                        "UTF-8",
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString());
        assertThat(status).as(errors.toString(UTF_8)).isZero();
    }

    private String run() throws Exception {
        PrintStream console = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader())) {
            loader.loadClass("Example").getMethod("run", Path.class).invoke(null, profile);
        } finally {
            System.setOut(console);
        }
        return printed.toString(UTF_8);
    }
}
