package dev.cherrybridge.suite.interop;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.protocol.DialException;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.protocol.RecordChannel;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.Listeners;
import dev.cherrybridge.transport.NoiseDialer;
import dev.cherrybridge.transport.NoiseServer;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import dev.cherrybridge.transport.testing.TestCertificate;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Our transport against libp2p's, in both roles. */
@Tag("interop")
@ExtendWith(NettyLeakCheck.class)
class TransportInteropTest {
    private static final int LARGEST_JSON = 65_536;
    private static final byte[] UPLOAD_HEADER =
            "{\"kind\":\"upload\",\"requestId\":\"r\",\"uploadId\":\"u\",\"writerEpoch\":\"1\",\"offset\":\"0\"}"
                    .getBytes(UTF_8);
    private static final byte[] HELLO =
            "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"connection.hello\",\"params\":{\"protocolVersions\":[1]}}"
                    .getBytes(UTF_8);

    @ParameterizedTest
    @CsvSource({"16, 200, 16", "65516, 8, 4", "65536, 8, 4", "1048576, 3, 2"})
    void theirClientGetsEveryRecordBackFromOurServer(String bytes, String records, String window) throws Exception {
        try (NoiseServer server = NoiseServer.builder(Identity.generate())
                        .admitAnyone()
                        .start(channel -> listen(channel, channel::send));
                InteropProcess client = InteropProcess.start(
                        "echo-client",
                        server.endpoint().uri().toString(),
                        server.peerId().text(),
                        "--bytes=" + bytes,
                        "--records=" + records,
                        "--window=" + window,
                        "--handshakes=2")) {
            assertThat(client.read().get("handshakesPerSecond").asDouble()).isPositive();
            assertThat(client.awaitExit()).as(client.stderr()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"pure", "native"})
    void ourClientGetsEveryRecordBackFromTheirServer(String crypto) throws Exception {
        List<byte[]> records = new ArrayList<>(List.of("1".getBytes(UTF_8), "\"樱桃 🍒\"".getBytes(UTF_8)));
        IntStream.of(2, 127, 128, 16_383, 16_384, 65_515, 65_516, 65_517, LARGEST_JSON)
                .forEach(size -> records.add(('"' + "x".repeat(size - 2) + '"').getBytes(UTF_8)));
        IntStream.of(1, LARGEST_JSON, 1 << 20).forEach(size -> records.add(upload(size)));

        try (InteropProcess server = InteropProcess.start("echo-server", "--crypto", crypto);
                NoiseDialer dialer = NoiseDialer.builder(Identity.generate()).build()) {
            JsonNode greeting = server.read();
            RecordChannel channel = dialer.dial(
                            Endpoint.ws("127.0.0.1", greeting.get("port").asInt()),
                            PeerId.parse(greeting.get("identity").asText()))
                    .get();
            BlockingQueue<byte[]> echoes = new LinkedBlockingQueue<>();
            listen(channel, echoes::add);
            records.forEach(record -> channel.send(record.clone()));
            for (byte[] record : records) {
                assertThat(echoes.take()).isEqualTo(record);
            }
            assertThat(server.stderr()).isEmpty();
        }
    }

    @Test
    void theDesktopIsPinnedOverWssAcrossARestart(@TempDir Path directory) throws Exception {
        Path certificate = Files.writeString(directory.resolve("cert.pem"), TestCertificate.pem());
        Path key = Files.writeString(directory.resolve("key.pem"), TestCertificate.keyPem());
        try (InteropDesktop desktop = InteropDesktop.options()
                        .tls(certificate, key)
                        .stateDir(directory.resolve("state"))
                        .maxPerAddress(1)
                        .start();
                NoiseDialer dialer = NoiseDialer.builder(Identity.generate())
                        .ca(TestCertificate.pem())
                        .build()) {
            Endpoint endpoint = desktop.endpoint();
            PeerId pin = desktop.identity();
            assertThat(kindOf(dialer.dial(endpoint, Identity.generate().peerId())))
                    .isEqualTo(DialException.Kind.WRONG_IDENTITY);

            desktop.restart();
            RecordChannel channel = dialer.dial(endpoint, pin).get();
            BlockingQueue<byte[]> replies = new LinkedBlockingQueue<>();
            CompletableFuture<Integer> closeCode = listen(channel, replies::add);
            channel.send(HELLO.clone());
            assertThat(new String(replies.take(), UTF_8)).contains("\"protocolVersion\":1");
            assertThat(kindOf(dialer.dial(endpoint, pin))).isEqualTo(DialException.Kind.BUSY);
            assertThat(desktop.stats().get("requests").get("connection.hello").asInt())
                    .isOne();

            desktop.command("drop", Map.of("code", 1001));
            assertThat(closeCode.get()).isEqualTo(1001);
        }
    }

    private static DialException.Kind kindOf(CompletableFuture<?> attempt) {
        return ((DialException) catchThrowable(attempt::get).getCause()).kind();
    }

    private static byte[] upload(int dataBytes) {
        byte[] data = new byte[dataBytes];
        new Random(dataBytes).nextBytes(data);
        return ByteBuffer.allocate(3 + UPLOAD_HEADER.length + dataBytes)
                .put((byte) 1)
                .putShort((short) UPLOAD_HEADER.length)
                .put(UPLOAD_HEADER)
                .put(data)
                .array();
    }

    private static CompletableFuture<Integer> listen(RecordChannel channel, Consumer<byte[]> onRecord) {
        CompletableFuture<Integer> closeCode = new CompletableFuture<>();
        channel.listen(Runnable::run, Listeners.of(onRecord, (code, reason) -> closeCode.complete(code)));
        return closeCode;
    }
}
