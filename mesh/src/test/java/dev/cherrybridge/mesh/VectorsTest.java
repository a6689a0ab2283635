package dev.cherrybridge.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

class VectorsTest {
    @TempDir
    Path dir;

    @Test
    void keysHaveThePeersSpellings() {
        Vectors.section("keys").properties().forEach(entry -> {
            SigningKey key = Vectors.key(entry.getKey());
            assertThat(key.verifyingKey().pem())
                    .isEqualTo(entry.getValue().get("public_pem").asText());
            assertThat(key.verifyingKey())
                    .hasToString(entry.getValue().get("public_key_hex").asText());
            assertThat(key.pem().lines())
                    .containsExactly(
                            "-----BEGIN PRIVATE KEY-----",
                            entry.getValue().get("pkcs8_base64").asText(),
                            "-----END PRIVATE KEY-----");
        });
    }

    @TestFactory
    Stream<DynamicTest> signedRequests() {
        return Vectors.each("signed_requests", vector -> {
            Rig rig = new Rig();
            assertThat(Rig.outcome(rig.postVector(vector))).isEqualTo("inject");
            assertThat(rig.inbox.messages).singleElement().satisfies(message -> {
                assertThat(message.envelope()).isEqualTo(envelope(vector.get("expect")));
                assertThat(message.prompt()).isEqualTo(vector.get("prompt").asText());
            });
            boolean raw = vector.get("body").asText().startsWith("[mesh]");
            if (raw || vector.get("send_form").asBoolean()) {
                byte[] body = (raw ? WireFormat.RAW : WireFormat.JSON).encode(envelope(vector.get("input")));
                SignedRequest ours = new SignedRequest(
                        body, vector.at("/headers/x-mesh-timestamp").asText(), Vectors.ALICE);
                assertThat(ours.body).isEqualTo(vector.get("body").asText().getBytes(UTF_8));
                assertThat(ours.signature)
                        .isEqualTo(vector.at("/headers/x-mesh-signature").asText());
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> envelopes() {
        return Vectors.each("envelopes", vector -> {
            String text = vector.get("text").asText();
            if (vector.get("expect").isNull()) {
                assertThatIllegalArgumentException().isThrownBy(() -> Envelope.parse(text));
                assertThat(new Rig()
                                .post(new SignedRequest(text.getBytes(UTF_8), "1790000000", Vectors.ALICE))
                                .status())
                        .isEqualTo(400);
            } else {
                assertThat(Envelope.parse(text)).isEqualTo(envelope(vector.get("expect")));
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> receive() {
        return Vectors.each("receive", vector -> {
            Rig rig = new Rig();
            for (JsonNode expected : vector.get("expect")) {
                int before = rig.inbox.messages.size();
                MeshAnswer answer = rig.postVector(vector);
                assertThat(answer.status()).isEqualTo(expected.get("status").asInt());
                assertThat(rig.inbox.messages.size() > before)
                        .isEqualTo(expected.get("delivered").asBoolean())
                        .isEqualTo(Json.read(answer.json()).path("delivered").asBoolean());
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> identities() {
        return Vectors.each("identities", vector -> {
            IdentityStore store =
                    new IdentityStore(dir.resolve(vector.get("name").asText()));
            IdentityStoreTest.write(store.fileOf("alice"), vector.get("yaml").asText());
            Peer peer = store.find("alice").orElseThrow();
            assertThat(Objects.toString(peer.key(), null))
                    .isEqualTo(vector.at("/expect/public_key_hex").textValue());
            assertThat(peer.url()).hasToString(vector.at("/expect/url").asText());
            assertThat(store.problems()).hasSize(peer.key() == null ? 1 : 0);
        });
    }

    @TestFactory
    Stream<DynamicTest> registrySignatures() {
        return Vectors.each("registry", vector -> {
            for (boolean ascii : List.of(true, false)) {
                JsonNode expected = ascii || !vector.has("utf8_form") ? vector : vector.get("utf8_form");
                String canonical = PythonJson.canonical(vector.get("payload"), ascii);
                assertThat(canonical).isEqualTo(expected.get("canonical").asText());
                assertThat(Vectors.key(vector.get("signer").asText()).sign(canonical.getBytes(UTF_8)))
                        .isEqualTo(expected.get("signature").asText());
            }
        });
    }

    @TestFactory
    Stream<DynamicTest> allowList() {
        return Vectors.each("allow_list", vector -> {
            AllowList allow = new AllowList(List.of(Vectors.strings(vector.get("allow"))));
            String literal = vector.get("address").asText().replaceFirst("%.*", "");
            // A socket with no address, which the JDK would read as loopback, is the unspecified address.
            InetAddress caller = InetAddress.getByName(literal.isEmpty() ? "0.0.0.0" : literal);
            assertThat(allow.admits(caller)).isEqualTo(vector.get("expect").asBoolean());
        });
    }

    @TestFactory
    Stream<DynamicTest> policy() {
        return Vectors.each("policy", vector -> {
            Rig rig = new Rig(bob -> bob.wake(Vectors.strings(vector.at("/policy/wake"))));
            for (JsonNode step : vector.get("steps")) {
                switch (step.path("event").asText()) {
                    case "turn" -> rig.inbox.link.turnBoundary();
                    case "human" -> rig.inbox.link.userMessage();
                    default -> {
                        rig.now = Vectors.NOW.plusMillis(step.get("at_ms").asLong());
                        assertThat(rig.deliver(envelope(step)))
                                .as("%s", step)
                                .isEqualTo(step.get("expect").asText());
                    }
                }
            }
        });
    }

    private static Envelope envelope(JsonNode json) {
        return new Envelope(
                json.path("v").asText("1"),
                json.get("from").asText(),
                json.get("to").asText(),
                json.get("id").asText(),
                json.path("session").textValue(),
                json.path("from_session").textValue(),
                Envelope.Action.valueOf(json.get("action").asText().toUpperCase(Locale.ROOT)),
                Envelope.Reply.valueOf(json.path("reply").asText("no").toUpperCase(Locale.ROOT)),
                json.path("ref").textValue(),
                json.path("body").asText(""));
    }
}
