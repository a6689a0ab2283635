package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.NoiseDialer;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** A desktop on a clock that stands still, with a session {@code s} and a paired key. */
@ExtendWith(NettyLeakCheck.class)
abstract class DesktopFixture {
    static final String SEND = "agent.messages.send";

    final Identity key = Identity.generate();
    FakeDesktop desktop;
    String deviceId;

    private final AtomicLong now = new AtomicLong(1_800_000_000_000L);
    private final NoiseDialer dialer = NoiseDialer.builder(key).build();

    @AfterEach
    void closeAll() {
        dialer.close();
        if (desktop != null) {
            desktop.close();
        }
    }

    FakeDesktop.Builder builder() {
        return FakeDesktop.builder().time(() -> Instant.ofEpochMilli(now.get()));
    }

    void advance(long millis) {
        now.addAndGet(millis);
    }

    RawClient start() {
        return start(builder());
    }

    RawClient start(Generation generation) {
        return start(builder().generation(generation));
    }

    /** The connection has used two records of its first rate window. */
    RawClient start(FakeDesktop.Builder settings) {
        desktop = settings.start();
        desktop.contents().addSession("s");
        desktop.runs().byHand();
        deviceId = desktop.pairing().admit(key.peerId());
        return signIn();
    }

    RawClient dial() {
        return new RawClient(dialer.dial(desktop.endpoint(), desktop.identity()).join(), desktop.generation());
    }

    RawClient greet() {
        RawClient client = dial();
        client.call("connection.hello", "protocolVersions", List.of(1));
        return client;
    }

    RawClient signIn() {
        RawClient client = greet();
        client.call("connection.authenticate", "deviceId", deviceId);
        return client;
    }

    static List<String> column(JsonNode rows, String pointer) {
        return rows.valueStream().map(row -> row.at(pointer).asText()).toList();
    }

    /** A receipt's status, and its reason if it has one. */
    static String outcome(JsonNode receipt) {
        return (receipt.get("status").asText() + " "
                        + receipt.at("/error/reason").asText())
                .strip();
    }
}
