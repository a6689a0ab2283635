package dev.cherrybridge.transport;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.cherrybridge.protocol.DialException;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.RecordChannel;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.nio.NioEventLoopGroup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;

/** Builds servers and dialers on loopback for a test, and closes them after it. */
@ExtendWith(NettyLeakCheck.class)
abstract class Loopback {
    static final Identity SERVER = Identity.generate();
    static final Identity CLIENT = Identity.generate();
    /** A loaded machine must not turn a test of something else into a timeout. */
    static final Limits PATIENT = Limits.defaults().withHandshakeTimeout(Duration.ofSeconds(60));

    record Pair(RecordChannel client, AcceptedChannel server) {}

    final BlockingQueue<AcceptedChannel> accepted = new LinkedBlockingQueue<>();
    private final List<AutoCloseable> resources = new CopyOnWriteArrayList<>();

    <T extends AutoCloseable> T closing(T resource) {
        resources.add(0, resource);
        return resource;
    }

    @AfterEach
    void closeResources() throws Exception {
        for (AutoCloseable resource : resources) {
            resource.close();
        }
    }

    static NoiseServer.Builder server() {
        return NoiseServer.builder(SERVER).limits(PATIENT).admitAnyone();
    }

    static NoiseDialer.Builder dialer() {
        return NoiseDialer.builder(CLIENT).limits(PATIENT).connectTimeout(Duration.ofSeconds(60));
    }

    NoiseServer start(NoiseServer.Builder builder) throws IOException {
        return closing(builder.start(accepted::add));
    }

    CompletableFuture<RecordChannel> dial(NoiseDialer.Builder builder, Endpoint endpoint) {
        return closing(builder.build()).dial(endpoint, SERVER.peerId());
    }

    Pair connect(NoiseDialer.Builder dialer, Endpoint endpoint) throws Exception {
        return new Pair(Recorder.await(dial(dialer, endpoint)), Recorder.next(accepted));
    }

    Pair connect() throws Exception {
        return connect(dialer(), start(server()).endpoint());
    }

    /** A port on which the test plays the server by hand. */
    ServerSocket listener() throws IOException {
        return closing(new ServerSocket(0, 0, InetAddress.getLoopbackAddress()));
    }

    static Endpoint endpointOf(ServerSocket listener) {
        return Endpoint.ws(listener.getInetAddress().getHostAddress(), listener.getLocalPort());
    }

    @SuppressWarnings("deprecation")
    EventLoopGroup oneLoop() {
        EventLoopGroup loops = new NioEventLoopGroup(1);
        closing(() -> loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).sync());
        return loops;
    }

    static DialException failureOf(CompletableFuture<?> attempt) {
        Throwable thrown = catchThrowable(() -> Recorder.await(attempt));
        assertThat(thrown).isInstanceOf(ExecutionException.class).cause().isInstanceOf(DialException.class);
        return (DialException) thrown.getCause();
    }

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        new Random(length).nextBytes(bytes);
        return bytes;
    }
}
