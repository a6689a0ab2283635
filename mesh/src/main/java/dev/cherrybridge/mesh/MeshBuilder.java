package dev.cherrybridge.mesh;

import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects a mesh's settings. Each setter throws IllegalArgumentException for a bad value. Not thread-safe. */
public final class MeshBuilder {
    private static final int MAX_BODY_CEILING = 16 << 20;

    private final Map<String, LocalAgent> agents = new LinkedHashMap<>();
    private @Nullable String self;
    private String host = "127.0.0.1";
    private int port = 8760;
    private AllowList allow = new AllowList(List.of());
    private @Nullable PeerDirectory peers;
    private @Nullable Path cacheDir;
    private @Nullable SeenIds seenIds;
    private int maxBodyBytes = 256 << 10;
    private Duration requestTimeout = Duration.ofSeconds(10);
    private Duration replayWindow = Duration.ofMinutes(5);
    private boolean acceptBodyOnlySignatures = true;
    private @Nullable String durableRoute;
    private @Nullable URI publicBaseUrl;
    private WireFormat wireFormat = WireFormat.JSON;
    private URI registryUrl = URI.create("http://127.0.0.1:8646");
    private Duration registryTimeout = Duration.ofSeconds(5);
    private InstantSource clock = InstantSource.system();

    MeshBuilder() {}

    /** Adds a local agent. One listener serves them all. */
    public MeshBuilder agent(LocalAgent agent) {
        if (agents.putIfAbsent(agent.name(), agent) != null) {
            throw new IllegalArgumentException("two agents are named " + agent.name() + "; letter case does not count");
        }
        return this;
    }

    /** Names the agent that acts where none is named; the first by default. */
    public MeshBuilder self(String name) {
        this.self = Names.requireAgent("self", name);
        return this;
    }

    /** Sets the address to listen on; 127.0.0.1 by default. Callers from elsewhere also need {@link #allow}. */
    public MeshBuilder host(String host) {
        this.host = host;
        return this;
    }

    /** Sets the port to listen on; 8760 by default, and 0 for any free one. */
    public MeshBuilder port(int port) {
        this.port = Require.between("port", port, 0, 65_535);
        return this;
    }

    /** Admits these IPv4 addresses and CIDR blocks. Loopback is always admitted. */
    public MeshBuilder allow(String... entries) {
        this.allow = new AllowList(Stream.of(entries).map(String::strip).toList());
        return this;
    }

    /** Takes the peers from this {@link IdentityStore}; by default the one that {@code MESH_FLEET_ROOT} names. */
    public MeshBuilder fleetRoot(Path directory) {
        return peers(new IdentityStore(directory));
    }

    /** Takes the peers from somewhere other than a store on disk. */
    public MeshBuilder peers(PeerDirectory peers) {
        this.peers = peers;
        return this;
    }

    /** Sets where {@link Mesh#sync} keeps the registry's rows. They count as peers, behind those of the store. */
    public MeshBuilder cacheDir(Path directory) {
        this.cacheDir = directory;
        return this;
    }

    /** Sets where delivered ids are kept; by default in memory, with room for 100,000. A mailbox keeps its own. */
    public MeshBuilder seenIds(SeenIds seenIds) {
        this.seenIds = seenIds;
        return this;
    }

    /** Sets the largest request body; 256 KiB by default, and at most 16 MiB. */
    public MeshBuilder maxBodyBytes(int bytes) {
        this.maxBodyBytes = Require.between("maxBodyBytes", bytes, 1, MAX_BODY_CEILING);
        return this;
    }

    /** Sets how long a caller may take to send a request; ten seconds by default. */
    public MeshBuilder requestTimeout(Duration timeout) {
        this.requestTimeout = Require.atLeastMillis("requestTimeoutMs", timeout, 1);
        return this;
    }

    /** Sets how far a request's timestamp may be from our clock, either way; five minutes by default. */
    public MeshBuilder replayWindow(Duration window) {
        this.replayWindow = Require.atLeastMillis("replayWindowMs", window, 1);
        return this;
    }

    /** With false, refuses signatures that leave the timestamp out, which hermes made before 0.1.23. */
    public MeshBuilder acceptBodyOnlySignatures(boolean accept) {
        this.acceptBodyOnlySignatures = accept;
        return this;
    }

    /** Sets a hint for senders, given with each 503, on where else to leave a message. */
    public MeshBuilder durableRoute(String route) {
        this.durableRoute = route;
        return this;
    }

    /** Sets the URL at which peers reach the listener, without {@code /mesh/receive}. */
    public MeshBuilder publicBaseUrl(URI url) {
        this.publicBaseUrl = HttpUrls.require("publicBaseUrl", url);
        return this;
    }

    /** Sets the form of the bodies that are sent; JSON by default. */
    public MeshBuilder wireFormat(WireFormat format) {
        this.wireFormat = format;
        return this;
    }

    /** Sets the registry; {@code http://127.0.0.1:8646} by default. It is only called when asked. */
    public MeshBuilder registryUrl(URI url) {
        this.registryUrl = HttpUrls.require("registryUrl", url);
        return this;
    }

    /** Sets how long one call to the registry may take; five seconds by default. */
    public MeshBuilder registryTimeout(Duration timeout) {
        this.registryTimeout = Require.atLeastMillis("registryTimeoutMs", timeout, 1);
        return this;
    }

    /** Sets the clock for timestamps, the wake budget and the breaker's window. */
    public MeshBuilder clock(InstantSource clock) {
        this.clock = clock;
        return this;
    }

    /** Returns the mesh, with each inbox attached. It has no thread or socket until it listens or sends. */
    public Mesh build() {
        if (agents.isEmpty()) {
            throw new IllegalArgumentException("a mesh needs at least one agent");
        }
        LocalAgent acting = self == null ? agents.values().iterator().next() : agents.get(self);
        if (acting == null) {
            throw new IllegalArgumentException(
                    "self is " + self + ", but the agents are " + String.join(", ", agents.keySet()));
        }
        Settings settings = new Settings(
                host,
                port,
                allow,
                maxBodyBytes,
                requestTimeout,
                replayWindow,
                acceptBodyOnlySignatures,
                durableRoute,
                publicBaseUrl,
                wireFormat,
                registryUrl,
                registryTimeout,
                clock);
        return new Mesh(
                settings,
                List.copyOf(agents.values()),
                acting,
                new KnownPeers(peers == null ? defaultPeers() : peers, cacheDir),
                seenIds == null ? SeenIds.inMemory(100_000) : seenIds);
    }

    private static PeerDirectory defaultPeers() {
        String root = System.getenv("MESH_FLEET_ROOT");
        return root == null || root.isBlank() ? PeerDirectory.of() : new IdentityStore(Path.of(root));
    }
}
