package dev.cherrybridge.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the command line inside the test, with a scratch directory as both HOME and the working directory. */
public final class TestCli {
    public record Result(int status, String out, String err) {}

    private final Path scratch;
    private final List<Commands.Entry> commands;
    private final Map<String, String> variables = new HashMap<>();
    private String input = "";
    private boolean interactive;

    public TestCli(Path scratch) {
        this(scratch, Commands.ALL);
    }

    TestCli(Path scratch, List<Commands.Entry> commands) {
        this.scratch = scratch;
        this.commands = commands;
        variables.put("HOME", scratch.toString());
    }

    public TestCli variable(String name, String value) {
        variables.put(name, value);
        return this;
    }

    /** The standard input of each later run. */
    public TestCli input(String text) {
        input = text;
        return this;
    }

    public TestCli interactive() {
        interactive = true;
        return this;
    }

    /** Writes the default profile's settings. */
    public TestCli config(String yaml) throws IOException {
        Files.writeString(Files.createDirectories(profile()).resolve("config.yml"), yaml);
        return this;
    }

    /** The default profile's directory. */
    public Path profile() {
        return scratch.resolve(".cherry-bridge/profiles/default");
    }

    /** For {@link Cli#run} on streams of the test's own, as a command that stays up needs. */
    public Environment environment(OutputStream out, OutputStream err) {
        return new Environment(
                new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, Map.copyOf(variables), scratch, interactive);
    }

    public Result run(String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = Cli.run(commands, environment(out, err), args);
        return new Result(status, out.toString(UTF_8), err.toString(UTF_8));
    }
}
