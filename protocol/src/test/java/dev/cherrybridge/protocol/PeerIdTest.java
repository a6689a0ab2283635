package dev.cherrybridge.protocol;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class PeerIdTest {
    private static final JsonNode VECTORS = Vectors.load("identity");

    @TestFactory
    Stream<DynamicTest> spellsAKeyAsLibp2pDoes() {
        return Vectors.each(VECTORS.get("identities"), vector -> {
            byte[] key = HexFormat.of().parseHex(vector.get("publicKey").asText());
            assertThat(PeerId.ofPublicKey(key).text())
                    .isEqualTo(vector.get("peerId").asText());
        });
    }

    @TestFactory
    Stream<DynamicTest> readsOnlyEd25519Ids() {
        return Vectors.each(VECTORS.get("peerIds"), vector -> {
            String text = vector.get("peerId").asText();
            if (vector.get("publicKey").isNull()) {
                assertThatThrownBy(() -> PeerId.parse(text)).isInstanceOf(IllegalArgumentException.class);
            } else {
                assertThat(HexFormat.of().formatHex(PeerId.parse(text).publicKey()))
                        .isEqualTo(vector.get("publicKey").asText());
            }
        });
    }
}
