package dev.cherrybridge.transport;

import static dev.cherrybridge.transport.Vectors.hex;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class IdentityTest {
    @TestFactory
    Stream<DynamicTest> derivesWhatLibp2pDerives() throws IOException {
        return Vectors.of("identity.json", "identities")
                .map(vector -> dynamicTest(vector.get("name").asText(), () -> {
                    Identity identity = Identity.fromSeed(hex(vector, "seed"));
                    assertThat(identity.peerId().text())
                            .isEqualTo(vector.get("peerId").asText());
                    assertThat(identity.peerId().publicKey()).isEqualTo(hex(vector, "publicKey"));
                    assertThat(identity.toKeyFile()).isEqualTo(hex(vector, "keyFile"));
                    assertThat(Identity.fromKeyFile(hex(vector, "keyFile")).peerId())
                            .isEqualTo(identity.peerId());
                }));
    }

    @TestFactory
    Stream<DynamicTest> judgesKeyFilesAsLibp2pDoes() throws IOException {
        return Vectors.of("identity.json", "keyFiles")
                .map(vector -> dynamicTest(vector.get("name").asText(), () -> {
                    byte[] file = hex(vector, "keyFile");
                    if (vector.get("peerId").isNull()) {
                        assertThatIllegalArgumentException()
                                .isThrownBy(() -> Identity.fromKeyFile(file))
                                .withMessageContaining("Restore it");
                    } else {
                        assertThat(Identity.fromKeyFile(file).peerId().text())
                                .isEqualTo(vector.get("peerId").asText());
                    }
                }));
    }

    @Test
    void refusesAKeyFileWithAnyByteDamaged() {
        byte[] current = Identity.generate().toKeyFile();
        byte[] older = ByteBuffer.allocate(100)
                .put(current)
                .put(current, 36, 32)
                .put(3, (byte) 96)
                .array();
        for (byte[] file : List.of(current, older)) {
            assertThat(Identity.fromKeyFile(file).toKeyFile()).isEqualTo(current);
            for (int at = 0; at < file.length; at++) {
                byte[] damaged = file.clone();
                damaged[at] ^= 1;
                assertThatIllegalArgumentException().isThrownBy(() -> Identity.fromKeyFile(damaged));
            }
        }
    }

    @Test
    void keepsItsSecretToItself() {
        byte[] seed = new byte[32];
        Identity identity = Identity.fromSeed(seed);
        byte[] file = identity.toKeyFile();
        Arrays.fill(seed, (byte) 7);
        assertThat(identity.toKeyFile()).isEqualTo(file);
        assertThat(identity).hasToString("Identity[" + identity.peerId().fingerprint() + "]");
        assertThat(Identity.generate().peerId())
                .isNotEqualTo(Identity.generate().peerId());
        assertThatIllegalArgumentException().isThrownBy(() -> Identity.fromSeed(new byte[31]));
    }
}
