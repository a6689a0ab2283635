package dev.cherrybridge.cli.plugin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cherrybridge.cli.TestCli;
import dev.cherrybridge.cli.TestCli.Result;
import dev.cherrybridge.transport.Identity;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportPluginCommandTest {
    @TempDir
    Path home;

    Path key;
    TestCli cli;

    @BeforeEach
    void installThePlugin() throws IOException {
        Path plugin = Files.createDirectories(home.resolve(".dsh/cherry-remote"));
        key = Files.write(plugin.resolve("identity.key"), Identity.generate().toKeyFile());
        Files.writeString(plugin.resolve("devices.json"), """
                {"schemaVersion": 1, "devices": [{"deviceId": "d1", "displayName": "书房", "hosts": ["localhost"],
                  "port": 23333, "desktopIdentity": "%s", "grants": ["agent"], "enabled": true}]}
                """.formatted(
                        Identity.generate().peerId().text()));
        cli = new TestCli(home);
    }

    @Test
    void importsOnceFromTheDefaultDirectory() {
        Result first = cli.run("import-plugin");
        assertThat(first.out()).isEqualTo("NAME  DEVICE  HOSTS\n书房  d1      localhost\n");
        assertThat(first.err()).contains("to go back");
        assertThat(cli.profile().resolve("identity.key")).hasSameBinaryContentAs(key);

        Result second = cli.run("import-plugin");
        assertThat(second.status()).isEqualTo(1);
        assertThat(second.err()).contains("Import into a new profile");
    }

    @Test
    void importsANamedDirectoryIntoTheDataDirectory() throws IOException {
        Files.move(key.getParent(), home.resolve("elsewhere"));
        Result result = cli.config("dataDir: ~/data").run("import-plugin", "elsewhere", "--json");
        assertThat(new ObjectMapper()
                        .readTree(result.out())
                        .at("/devices/0/displayName")
                        .asText())
                .isEqualTo("书房");
        assertThat(home.resolve("data/devices.json")).exists();
    }

    @Test
    void refusesADamagedKey() throws IOException {
        Files.write(key, new byte[68]);
        assertThat(cli.run("import-plugin").err()).contains("identity.key is damaged");
        assertThat(cli.profile()).isEmptyDirectory();
    }
}
