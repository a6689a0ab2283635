package dev.cherrybridge.suite.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.cli.Main;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One of our main classes in a JVM of its own, with a scratch directory as its home and its working directory. */
public final class JavaProcess implements AutoCloseable {
    public record Result(int status, String out, String err) {}

    private final Process process;
    private final BufferedReader out;
    private final Path err;

    public JavaProcess(Path scratch, List<String> javaOptions, Class<?> main, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path")));
        command.addAll(javaOptions);
        command.add(main.getName());
        command.addAll(List.of(arguments));
        err = Files.createTempFile(scratch, "stderr", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(scratch.toFile()).redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(Map.of("HOME", scratch.toString(), "LC_ALL", "C.UTF-8"));
        process = builder.start();
        out = process.inputReader(UTF_8);
    }

    /** Starts the command line. */
    public static JavaProcess cli(Path scratch, String... arguments) throws IOException {
        return new JavaProcess(scratch, List.of(), Main.class, arguments);
    }

    /** Gives it this input, and waits for its end. */
    public Result finish(String input) throws IOException, InterruptedException {
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        StringWriter rest = new StringWriter();
        out.transferTo(rest);
        return new Result(process.waitFor(), rest.toString(), Files.readString(err));
    }

    /** Its standard input, for a conversation that {@link #finish} ends. */
    public OutputStream input() {
        return process.getOutputStream();
    }

    /** Its next line of output. */
    public String line() throws IOException {
        String line = out.readLine();
        assertThat(line).as(() -> "a line, after " + stderr()).isNotNull();
        return line;
    }

    /** Sends a signal, such as {@code INT}. */
    public void signal(String name) throws IOException, InterruptedException {
        Process kill =
                new ProcessBuilder("sh", "-c", "kill -s \"$0\" \"$1\"", name, Long.toString(process.pid())).start();
        assertThat(kill.waitFor()).isZero();
    }

    /** Sends SIGKILL, and waits until it is gone. */
    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    /** What it has written there so far. */
    public String stderr() {
        try {
            return Files.readString(err);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
