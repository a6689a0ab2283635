package dev.cherrybridge.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TrustFenceTest {
    private final TrustFence fence =
            TrustFence.declaring(List.of("Any.Example", "one.example:8443", "tls.example:443", "[fd00::1]"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost",
                "LOCALHOST:1",
                "127.0.0.1:80",
                "127.255.0.9",
                "[::1]",
                "[0:0:0:0:0:0:0:1]:9",
                "[::ffff:127.0.0.1]:9",
                "[::FFFF:7f00:2]",
                "any.example",
                "any.example:9",
                "one.example:8443",
                "tls.example",
                "[fd00:0::1]:9",
                "192.0.2.7:9"
            })
    void trustsLoopbackDeclaredHostsAndTheListenersAddress(String host) throws IOException {
        assertThat(objection(Map.of("Host", host))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "evil.example",
                "localhost.evil.example",
                "127.0.0.1.evil.example",
                "127.0.0.256",
                "127.1",
                "0.0.0.0",
                "128.0.0.1",
                "::1",
                "[::2]",
                "[::]",
                "[::ffff:192.0.2.1]",
                "[1::2::3]",
                "[beef]",
                "localhost:99999",
                "localhost:",
                "evil@localhost",
                "localhost, evil.example",
                "one.example:8444",
                "one.example"
            })
    void refusesEveryOtherHost(String host) throws IOException {
        assertThat(objection(Map.of("Host", host))).get().asString().contains("Host header must");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:9, http://localhost:9, true",
        "localhost, http://LOCALHOST:80, true",
        "tls.example:443, https://tls.example, true",
        "[::1]:9, http://[0::1]:9, true",
        "localhost:9, http://localhost:8, false",
        "localhost:9, http://localhost, false",
        "localhost:9, http://127.0.0.1:9, false",
        "localhost:9, http://localhost:9.evil.example, false",
        "localhost:9, null, false",
        "localhost:9, '', false"
    })
    void anOriginNeedsTheHostAndPortOfTheRequest(String host, String origin, boolean allowed) throws IOException {
        assertThat(objection(Map.of("Host", host, "Origin", origin)).isEmpty()).isEqualTo(allowed);
    }

    @Test
    void aDeclaredHostThatIsAUrlIsNamed() {
        assertThatThrownBy(() -> TrustFence.declaring(List.of("https://bridge.example")))
                .hasMessageContaining("'https://bridge.example' is not a host");
    }

    private Optional<String> objection(Map<String, String> headers) throws IOException {
        InetSocketAddress listener =
                new InetSocketAddress(InetAddress.getByAddress(new byte[] {(byte) 192, 0, 2, 7}), 9);
        return fence.objection(new Request("GET", "/", "", headers, listener, listener, new CompletableFuture<>()));
    }
}
