package dev.cherrybridge.suite.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cherrybridge.http.BridgeApi;
import dev.cherrybridge.transport.testing.NettyLeakCheck;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** One topic of the HTTP contract. Each of its tests runs on Netty and on the servlet. */
@ParameterizedClass
@EnumSource(Host.class)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@ExtendWith(NettyLeakCheck.class)
abstract class ApiTopic {
    private final AtomicReference<BridgeApi> current = new AtomicReference<>();

    @Parameter
    Host host;

    Host.Running server;
    ApiRig rig;

    @BeforeParameterizedClassInvocation
    void startServer(Host next) throws Exception {
        server = next.start(request -> current.get().handle(request));
    }

    @AfterParameterizedClassInvocation
    void stopServer() throws Exception {
        server.close();
    }

    @BeforeEach
    void openRig(@TempDir Path profile) {
        rig = new ApiRig(profile, server, current);
    }

    @AfterEach
    void closeRig() {
        rig.close();
    }

    static Predicate<JsonNode> has(String key, String value) {
        return frame -> frame.path(key).asText().equals(value);
    }
}
