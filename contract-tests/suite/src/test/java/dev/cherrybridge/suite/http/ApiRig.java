package dev.cherrybridge.suite.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cherrybridge.fake.FakeDesktop;
import dev.cherrybridge.http.BridgeApi;
import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceStore;
import dev.cherrybridge.pool.Pool;
import dev.cherrybridge.pool.archive.FileDeviceStore;
import dev.cherrybridge.scope.ScopePolicy;
import dev.cherrybridge.scope.ScopeStore;
import dev.cherrybridge.scope.Workspace;
import dev.cherrybridge.scope.WorkspaceRegistry;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.NoiseDialer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;

/** The API on one of the servers, over real files, with a fake desktop to pair. */
final class ApiRig implements AutoCloseable {
    final Path profile;
    final FakeDesktop desktop = FakeDesktop.builder().name("studio").start();
    final Identity identity = Identity.generate();
    final NoiseDialer dialer = NoiseDialer.builder(identity).build();
    final AtomicReference<WorkspaceRegistry> registry = new AtomicReference<>();
    final DeviceStore store;
    final Pool pool;
    final ScopePolicy scope;
    private final Host.Running server;
    private final AtomicReference<BridgeApi> current;

    /** {@code current} is where the running server looks for its handler. */
    ApiRig(Path profile, Host.Running server, AtomicReference<BridgeApi> current) {
        this.profile = profile;
        this.server = server;
        this.current = current;
        store = FileDeviceStore.open(profile);
        pool = Pool.builder(() -> dialer, store).build();
        registry.set(WorkspaceRegistry.of(
                new Workspace("a", "App", profile.resolve("a")), new Workspace("b", "Blog", profile.resolve("b"))));
        scope = new ScopePolicy(
                ScopeStore.file(profile.resolve("scope.json")),
                () -> registry.get().list());
        current.set(BridgeApi.builder(pool, scope).build());
    }

    BridgeApi api() {
        return current.get();
    }

    void serve(BridgeApi.Builder other) {
        current.getAndSet(other.build()).close();
    }

    /** Stores the desktop as another process would, without dialling it. */
    String admit() {
        String id = desktop.pairing().admit(identity.peerId());
        Device device = new Device(
                id,
                "studio",
                List.of(desktop.endpoint()),
                desktop.endpoint().port(),
                desktop.identity(),
                List.of("agent"),
                true,
                List.of());
        FileDeviceStore.open(profile).update(none -> List.of(device));
        return id;
    }

    /** In {@code body}, a single quote stands for a double one. */
    Wire.Answer call(String method, String route, String body, String... headers) throws IOException {
        return server.call(method, BridgeApi.PREFIX + route, body.replace('\'', '"'), headers);
    }

    Wire.Answer get(String route, String... headers) throws IOException {
        return call("GET", route, "", headers);
    }

    Wire events() throws IOException {
        Wire wire = server.begin("GET", BridgeApi.PREFIX + "/events");
        assertThat(wire.answer().status()).isEqualTo(200);
        return wire;
    }

    /** Starts a pairing, and returns its id. */
    String pair(String payload) throws IOException {
        Wire.Answer started = server.call(
                "POST",
                BridgeApi.PREFIX + "/pair",
                new ObjectMapper().writeValueAsString(Map.of("payload", payload, "name", "harness")));
        assertThat(started.status()).isEqualTo(202);
        return started.json().path("claimId").asText();
    }

    @SuppressWarnings("AnnotateFormatMethod") // That annotation is not a dependency.
    static JsonNode json(String singleQuoted, Object... values) {
        return Wire.json(String.format(singleQuoted, values).replace('\'', '"'));
    }

    @Override
    public void close() {
        api().close();
        pool.close();
        dialer.close();
        desktop.close();
    }
}
