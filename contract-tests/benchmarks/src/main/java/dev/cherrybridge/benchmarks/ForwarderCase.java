package dev.cherrybridge.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** An agent's wait for its tools, through our launcher and through mcp-remote, from the same running host. */
final class ForwarderCase implements Case {
    private static final String LAUNCHER = "./cherry-bridge";
    private static final String MCP_REMOTE = "contract-tests/mcp-clients/node_modules/mcp-remote/dist/proxy.js";
    private static final String INITIALIZE = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"initialize\",\"params\":{"
            + "\"protocolVersion\":\"2025-06-18\",\"capabilities\":{},\"clientInfo\":{\"name\":\"b\",\"version\":\"1\"}}}";
    private static final String LIST = "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/initialized\"}\n"
            + "{\"jsonrpc\":\"2.0\",\"id\":2,\"method\":\"tools/list\"}";

    @Override
    public String name() {
        return "forwarder";
    }

    @Override
    public String description() {
        return "From spawning a stdio forwarder to its tools/list reply.";
    }

    @Override
    public String unit() {
        return "ms";
    }

    @Override
    public List<Contender> prepare(Run run) throws Exception {
        Path home = run.scratch();
        command(home, "scope", "global");
        Process serve = start(launcher(home, "serve", "--port", "0"));
        run.own(() -> stop(serve));
        String origin = readLine(serve.inputReader(UTF_8)).substring("listening on ".length());
        String port = origin.substring(origin.lastIndexOf(':') + 1);
        command(home, "setup", "--profile", "default", "--agent", "print", "--port", port);

        String token = Files.readString(home.resolve("profiles/default/mcp.token"));
        Path headers = Files.writeString(home.resolve("headers"), "Authorization: Bearer " + token);
        ProcessBuilder ours = launcher(home, "mcp");
        ProcessBuilder peer = new ProcessBuilder(
                        "node",
                        MCP_REMOTE,
                        origin + "/mcp",
                        "--transport",
                        "http-only",
                        "--header-file",
                        headers.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        peer.environment()
                .put("MCP_REMOTE_CONFIG_DIR", home.resolve("mcp-remote").toString());
        return List.of(
                new Contender("Cherry Bridge, with the launcher", () -> spawnAndList(ours)),
                new Contender("mcp-remote, without npx", () -> spawnAndList(peer)));
    }

    private static Sample spawnAndList(ProcessBuilder forwarder) throws Exception {
        long started = System.nanoTime();
        Process process = start(forwarder);
        try {
            ask(process, INITIALIZE, "\"serverInfo\"");
            ask(process, LIST, "\"cherry_send\"");
            double millis = (System.nanoTime() - started) / 1e6;
            return new Sample(millis, cpuMicrosWithChildren(process));
        } finally {
            stop(process);
        }
    }

    private static void ask(Process forwarder, String lines, String expected) throws IOException {
        Writer stdin = forwarder.outputWriter(UTF_8);
        stdin.write(lines + "\n");
        stdin.flush();
        String answer = readLine(forwarder.inputReader(UTF_8));
        if (!answer.contains(expected)) {
            throw new IOException("Expected " + expected + " in " + answer);
        }
    }

    /** With the launcher's own subprocesses, which the JDK's figure leaves out. Only Linux tells. */
    private static double cpuMicrosWithChildren(Process process) throws IOException {
        Path stat = Path.of("/proc", Long.toString(process.pid()), "stat");
        if (!Files.exists(stat)) {
            return Double.NaN;
        }
        // utime, stime, cutime and cstime, in hundredths of a second.
        String afterName = Files.readString(stat).replaceFirst(".*\\) ", "");
        return Stream.of(afterName.split(" ", -1))
                        .skip(11)
                        .limit(4)
                        .mapToLong(Long::parseLong)
                        .sum()
                * 1e4;
    }

    private static ProcessBuilder launcher(Path home, String... args) {
        List<String> words = new ArrayList<>(List.of(LAUNCHER, "--home", home.toString()));
        words.addAll(List.of(args));
        return new ProcessBuilder(words).redirectError(ProcessBuilder.Redirect.INHERIT);
    }

    private static void command(Path home, String... args) throws Exception {
        if (launcher(home, args)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .waitFor()
                != 0) {
            throw new IOException("cherry-bridge " + args[0] + " failed");
        }
    }

    private static Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        // A deadline for every blocking read.
        process.onExit().orTimeout(10, TimeUnit.MINUTES).whenComplete((ended, late) -> process.destroyForcibly());
        return process;
    }

    private static String readLine(BufferedReader stdout) throws IOException {
        String line = stdout.readLine();
        if (line == null) {
            throw new IOException("The process ended without answering");
        }
        return line;
    }

    private static void stop(Process process) throws InterruptedException {
        process.destroy();
        process.waitFor();
    }
}
