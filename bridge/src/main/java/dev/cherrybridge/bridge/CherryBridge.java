package dev.cherrybridge.bridge;

import dev.cherrybridge.http.BridgeApi;
import dev.cherrybridge.pool.DeviceStore;
import dev.cherrybridge.pool.Discovery;
import dev.cherrybridge.pool.Pool;
import dev.cherrybridge.pool.Scheduler;
import dev.cherrybridge.pool.archive.FileDeviceStore;
import dev.cherrybridge.pool.archive.IdentityFile;
import dev.cherrybridge.pool.archive.InMemoryDeviceStore;
import dev.cherrybridge.protocol.Dialer;
import dev.cherrybridge.scope.Caller;
import dev.cherrybridge.scope.Scope;
import dev.cherrybridge.scope.ScopePolicy;
import dev.cherrybridge.scope.ScopeStore;
import dev.cherrybridge.scope.WorkspaceRegistry;
import dev.cherrybridge.tools.ApprovalPolicy;
import dev.cherrybridge.tools.Tool;
import dev.cherrybridge.tools.Toolbox;
import dev.cherrybridge.tools.cherry.CherryTools;
import dev.cherrybridge.tools.client.CherryClient;
import dev.cherrybridge.tools.client.Desktop;
import dev.cherrybridge.transport.Identity;
import dev.cherrybridge.transport.NoiseDialer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One long-lived client of the Cherry Studio desktops that are paired with one identity.
 *
 * <pre>{@code
 * try (CherryBridge bridge = CherryBridge.builder().dataDir(directory).build()) {
 *     Reply reply = bridge.desktop("studio").send(SendRequest.of(sessionId, "Hello"), WaitOptions.DEFAULT);
 *     System.out.println(reply.text());
 * }
 * }</pre>
 *
 * <p>Thread-safe. It starts no thread and opens no socket before first use. {@link #close()} ends what it created, and
 * nothing that was handed to its builder.
 */
public final class CherryBridge implements AutoCloseable {
    private final LazyDialer ownDialer;
    private final MdnsDiscovery mdns = new MdnsDiscovery();
    private final Pool pool;
    private final CherryClient client;
    private final ScopePolicy scope;
    private final Toolbox tools;

    private CherryBridge(Builder builder) {
        DeviceStore store = builder.store();
        Dialer given = builder.dialer;
        this.ownDialer = new LazyDialer(builder.dialerFactory(store));
        Pool.Builder settings = Pool.builder(given != null ? () -> given : ownDialer, store);
        if (builder.mdns) {
            settings.discovery(mdns);
        }
        builder.poolSettings.forEach(setting -> setting.accept(settings));
        this.pool = settings.build();
        this.client = new CherryClient(pool);
        this.scope = builder.scope != null
                ? builder.scope
                : new ScopePolicy(ScopeStore.inMemory(Scope.NOBODY), WorkspaceRegistry.of());
        List<Tool> all = new ArrayList<>(CherryTools.standard(client, builder.approvals));
        all.addAll(builder.tools);
        this.tools = new Toolbox(all, scope::allows);
    }

    /** A builder, which needs at least {@link Builder#dataDir} or {@link Builder#identity}. */
    public static Builder builder() {
        return new Builder();
    }

    /** The typed client. */
    public CherryClient client() {
        return client;
    }

    /** A paired desktop, by its id or by the start of its id or name. See {@link CherryClient#device}. */
    public Desktop desktop(String selector) {
        return client.desktop(selector);
    }

    /** The paired devices: pairing, editing, unpairing and connection states. The bridge closes it. */
    public Pool pool() {
        return pool;
    }

    /** The tools for models, under the scope. */
    public Toolbox tools() {
        return tools;
    }

    /** Who gets the tools. */
    public ScopePolicy scope() {
        return scope;
    }

    /** Starts to describe this bridge's HTTP API and settings page. The caller closes what it builds, before this. */
    public BridgeApi.Builder http() {
        return BridgeApi.builder(pool, scope);
    }

    /** Closes every link and wakes every waiting call. Runs on the desktops go on. Repeatable. */
    @Override
    public void close() {
        pool.close();
        ownDialer.close();
        mdns.close();
    }

    /** The settings of a bridge. Not thread-safe. */
    public static final class Builder {
        private final List<Consumer<Pool.Builder>> poolSettings = new ArrayList<>();
        private final List<Tool> tools = new ArrayList<>();
        private @Nullable Path dataDir;
        private @Nullable Identity identity;
        private @Nullable DeviceStore store;
        private @Nullable Dialer dialer;
        private @Nullable ScopePolicy scope;
        private @Nullable String trustedCa;
        private boolean rejectUnauthorized = true;
        private boolean mdns;
        private ApprovalPolicy approvals = ApprovalPolicy.allow();

        private Builder() {}

        /** Keeps {@code identity.key} and {@code devices.json} there. Several processes may share the directory. */
        public Builder dataDir(Path directory) {
            this.dataDir = directory;
            return this;
        }

        /** Uses this key and no file. Without a data directory or a store, pairings are kept in memory. */
        public Builder identity(Identity key) {
            this.identity = key;
            return this;
        }

        /** Keeps the paired devices in the caller's store. */
        public Builder deviceStore(DeviceStore devices) {
            this.store = devices;
            return this;
        }

        /** Opens links with the caller's dialer, which brings its own identity and TLS settings. */
        public Builder dialer(Dialer transport) {
            this.dialer = transport;
            return this;
        }

        /** Decides who gets the tools. Unless it is set, only {@link Caller.Owner} does. */
        public Builder scope(ScopePolicy policy) {
            this.scope = policy;
            return this;
        }

        /** Decides whether a tool call may approve a card. Unless it is set, every one may. */
        public Builder approvals(ApprovalPolicy policy) {
            this.approvals = policy;
            return this;
        }

        /** Offers further tools after the standard ones, under the same scope. */
        public Builder addTools(List<? extends Tool> more) {
            tools.addAll(more);
            return this;
        }

        /** Trusts these PEM certificates for {@code wss}, in place of the default trust store. */
        public Builder wsTlsCa(String pem) {
            this.trustedCa = pem;
            return this;
        }

        /** Whether a {@code wss} proxy's certificate must verify; true unless set. The desktop's pin always must. */
        public Builder wsTlsRejectUnauthorized(boolean reject) {
            this.rejectUnauthorized = reject;
            return this;
        }

        /** Whether a desktop whose addresses all fail is looked for by mDNS. Off unless set, as it sends multicast. */
        public Builder discovery(boolean enabled) {
            this.mdns = enabled;
            return this;
        }

        /** Looks for such a desktop in the caller's own way, in place of mDNS. */
        public Builder discovery(Discovery finder) {
            return withPool(pool -> pool.discovery(finder));
        }

        /** See {@link Pool.Builder#rateBudgetPerSecond}. */
        public Builder rateBudgetPerSecond(int budget) {
            return withPool(pool -> pool.rateBudgetPerSecond(budget));
        }

        /** See {@link Pool.Builder#perSessionCacheBytes}. */
        public Builder perSessionCacheBytes(long bytes) {
            return withPool(pool -> pool.perSessionCacheBytes(bytes));
        }

        /** See {@link Pool.Builder#executor}. */
        public Builder executor(Executor executor) {
            return withPool(pool -> pool.executor(executor));
        }

        /** See {@link Pool.Builder#scheduler}. */
        public Builder scheduler(Scheduler scheduler) {
            return withPool(pool -> pool.scheduler(scheduler));
        }

        /**
         * A new bridge, which the caller closes.
         *
         * @throws IllegalArgumentException if a setting is out of range
         * @throws IllegalStateException if there is no source for the identity
         */
        public CherryBridge build() {
            if (dataDir == null && identity == null && dialer == null) {
                throw new IllegalStateException("A bridge needs an identity: set dataDir(...) or identity(...)");
            }
            return new CherryBridge(this);
        }

        private Builder withPool(Consumer<Pool.Builder> setting) {
            poolSettings.add(setting);
            return this;
        }

        private DeviceStore store() {
            if (store != null) {
                return store;
            }
            return dataDir != null ? FileDeviceStore.open(dataDir) : new InMemoryDeviceStore();
        }

        private Supplier<NoiseDialer> dialerFactory(DeviceStore devices) {
            Identity given = identity;
            Path directory = dataDir;
            String ca = trustedCa;
            boolean reject = rejectUnauthorized;
            return () -> {
                Identity key = given != null
                        ? given
                        : IdentityFile.loadOrCreate(
                                Objects.requireNonNull(directory),
                                devices,
                                () -> Identity.generate().toKeyFile(),
                                Identity::fromKeyFile);
                NoiseDialer.Builder noise = NoiseDialer.builder(key).rejectUnauthorized(reject);
                return (ca == null ? noise : noise.ca(ca)).build();
            };
        }
    }
}
