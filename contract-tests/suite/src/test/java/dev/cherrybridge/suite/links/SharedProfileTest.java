package dev.cherrybridge.suite.links;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.suite.process.JavaProcess;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Tag("interop")
@ExtendWith(NettyLeakCheck.class)
class SharedProfileTest {
    @TempDir
    Path home;

    @Test
    void aRunningBridgeFollowsWhatAnotherProcessPairsAndUnpairs() throws Exception {
        try (FakeDesktop ours =
                        FakeDesktop.builder().name("Ours").autoApprove(true).start();
                FakeDesktop theirs =
                        FakeDesktop.builder().name("Theirs").autoApprove(true).start();
                CherryBridge bridge = CherryBridge.builder()
                        .dataDir(home.resolve("profiles/default"))
                        .build()) {
            Links.pair(bridge, ours);

            inAnotherProcess(theirs.pairing().invite(), "pair", "-");
            assertThat(Links.ask(bridge.desktop("Theirs"), "Hi")).isEqualTo("echo: Hi");
            assertThat(ours.traffic().connectionsOpened()).isEqualTo(1);

            inAnotherProcess("{\"device\":\"Ours\"}", "call", "cherry_unpair", "-");
            assertThat(bridge.pool().devices())
                    .map(status -> status.device().displayName())
                    .containsExactly("Theirs");
            ours.traffic().awaitConnections(0);
        }
    }

    private void inAnotherProcess(String input, String... command) throws Exception {
        String[] arguments = Stream.concat(Stream.of(command), Stream.of("--home", home.toString()))
                .toArray(String[]::new);
        Files.writeString(home.resolve("profiles/default/config.yml"), "discovery: false\n");
        try (JavaProcess process = JavaProcess.cli(home, arguments)) {
            JavaProcess.Result result = process.finish(input);
            assertThat(result.status()).as(result.err() + result.out()).isZero();
        }
    }
}
