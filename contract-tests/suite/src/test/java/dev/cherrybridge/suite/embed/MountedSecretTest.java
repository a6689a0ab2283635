package dev.cherrybridge.suite.embed;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cherrybridge.bridge.CherryBridge;
import dev.cherrybridge.pool.DeviceStoreException;
import dev.cherrybridge.pool.Discovery;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.testkit.FakeDesktopExtension;
import dev.cherrybridge.tools.client.Desktop;
import dev.cherrybridge.tools.client.SendRequest;
import dev.cherrybridge.tools.client.WaitOptions;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The layout is that of a Kubernetes secret volume: links through {@code ..data} into a dated directory. */
@ExtendWith(NettyLeakCheck.class)
@DisabledOnOs(OS.WINDOWS)
class MountedSecretTest {

    private static final List<String> FILES = List.of("identity.key", "devices.json");

    @RegisterExtension
    final FakeDesktopExtension cherry = FakeDesktopExtension.create().withFake(fake -> fake.name("studio"));

    @TempDir
    Path paired;

    @TempDir
    Path mount;

    @BeforeEach
    void pairAndMount() throws IOException {
        try (CherryBridge bridge = CherryBridge.builder().dataDir(paired).build()) {
            bridge.pool()
                    .pair(cherry.fake().pairing().invite(), "Test")
                    .outcome()
                    .join();
        }
        Path dated = Files.createDirectory(mount.resolve("..2030_01_01"));
        Files.createSymbolicLink(mount.resolve("..data"), dated.getFileName());
        for (String name : FILES) {
            Path copy = Files.copy(paired.resolve(name), dated.resolve(name));
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("r--r-----"));
            Files.createSymbolicLink(mount.resolve(name), Path.of("..data", name));
        }
    }

    @Test
    void itDrivesTheDesktopLearnsAddressesInMemoryAndWritesNothing() throws Exception {

        cherry.fake().contents().addSession("s-1");
        cherry.fake().restartOn(0);
        Endpoint moved = cherry.fake().endpoint();
        Discovery discovery = (device, found) -> {
            found.accept(moved);
            return () -> {};
        };
        List<String> before = listing();

        try (CherryBridge bridge = CherryBridge.builder()
                .readOnlyDataDir(mount)
                .discovery(discovery)
                .build()) {
            Desktop desktop = bridge.desktop("studio");
            assertThat(desktop.send(SendRequest.of("s-1", "Hi"), WaitOptions.DEFAULT)
                            .text())
                    .isEqualTo("echo: Hi");
            // Learning has no event of its own. It starts with the link, and each round trip gives it time.
            for (int trips = 0; trips < 1000 && !endpoints(bridge).contains(moved); trips++) {
                desktop.session("s-1");
            }
            assertThat(endpoints(bridge)).containsExactly(moved);
        }

        assertThat(listing()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(strings = {"identity.key", "devices.json"})
    void aMissingOrDamagedFileFailsTheBuildByName(String name) throws IOException {
        CherryBridge.Builder builder = CherryBridge.builder().readOnlyDataDir(mount);

        Files.delete(mount.resolve(name));
        assertThatThrownBy(builder::build)
                .isInstanceOf(DeviceStoreException.class)
                .hasMessageContaining(name + " does not exist");

        Files.writeString(mount.resolve(name), "{damaged");
        List<String> before = listing();
        assertThatThrownBy(builder::build)
                .isInstanceOf(DeviceStoreException.class)
                .hasMessageContaining(name);
        assertThat(listing()).isEqualTo(before);
    }

    private static List<Endpoint> endpoints(CherryBridge bridge) {
        return bridge.client().device("studio").device().endpoints();
    }

    /** Permissions do not stop root, so the test looks for any trace of a write, to a directory too. */
    private List<String> listing() throws IOException {
        List<String> entries = new ArrayList<>();
        try (Stream<Path> all = Files.walk(mount)) {
            for (Path path : all.sorted().toList()) {
                entries.add(path + " " + Files.size(path) + " " + Files.getLastModifiedTime(path) + " "
                        + Files.getPosixFilePermissions(path).stream().sorted().toList());
            }
        }
        return entries;
    }
}
