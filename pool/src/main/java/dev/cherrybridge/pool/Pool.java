package dev.cherrybridge.pool;

import dev.cherrybridge.pool.internal.Connection;
import dev.cherrybridge.pool.internal.Connections;
import dev.cherrybridge.pool.internal.Environment;
import dev.cherrybridge.pool.internal.Pairings;
import dev.cherrybridge.pool.internal.PoolThreads;
import dev.cherrybridge.protocol.Dialer;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The paired desktops, and one connection to each that is opened on first use and then kept up.
 *
 * <p>Thread-safe. Methods may block briefly on the {@link DeviceStore}, and throw {@link DeviceStoreException} when it
 * cannot be used. No thread or socket exists before first use, and {@link #close()} ends all that the pool made.
 */
public final class Pool implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pool.class);
    private static final long CLOSE_WAIT_SECONDS = 5;

    private final Environment environment;
    private final Connections connections;
    private final Pairings pairings;

    private Pool(Builder builder) {
        this.environment = new Environment(
                builder.dialer,
                new PoolThreads(builder.executor, builder.scheduler),
                builder.random,
                builder.rateBudget,
                builder.eventBufferBytes,
                builder.discovery);
        this.connections = new Connections(environment, builder.store);
        this.pairings = new Pairings(environment, connections);
    }

    /**
     * A pool over {@code store}.
     *
     * @param dialer asked whenever a device is first used, so it should keep its answer. It may block, and may throw
     *     {@link DeviceStoreException} for an identity that cannot be read. The caller closes the dialer after the pool
     */
    public static Builder builder(Supplier<Dialer> dialer, DeviceStore store) {
        return new Builder(dialer, store);
    }

    /**
     * The devices in stored order. It dials nothing, but brings the connections in step with changes that another
     * process has made, so a server calls it a few times a second.
     */
    public List<DeviceStatus> devices() {
        return connections.load().stream().map(connections::status).toList();
    }

    /**
     * Starts the connection of each enabled device.
     *
     * @return completes when each attempt has ended either way, or after {@code patience}. Chain nothing that blocks
     */
    public CompletableFuture<Void> connectAll(Duration patience) {
        return connect(connections.load(), patience);
    }

    /** As {@link #connectAll}, for these devices alone. */
    public CompletableFuture<Void> connect(List<Device> devices, Duration patience) {
        return CompletableFuture.allOf(devices.stream()
                .filter(Device::enabled)
                .map(device -> connections.connect(device, patience))
                .toArray(CompletableFuture<?>[]::new));
    }

    /**
     * Changes a device. Disabling closes its socket, enabling dials, and changed addresses are dialled anew.
     *
     * @throws DeviceEditException if the change is refused
     */
    public DeviceChange edit(String deviceId, DeviceEdit edit) {
        DeviceChange change = change(deviceId, device -> DeviceEdits.apply(device, edit));
        Device after = change.after().device();
        if (after.enabled() && !change.before().enabled()) {
            connections.connect(after, Duration.ZERO);
        }
        return change;
    }

    /**
     * Drops hosts from the dial list, and marks them so that they are not learned again.
     *
     * @throws DeviceEditException if the change is refused
     */
    public DeviceChange forget(String deviceId, List<String> hosts) {
        return change(deviceId, device -> DeviceEdits.forget(device, hosts));
    }

    /**
     * Lifts the mark from hosts, and shakes hands anew; they return if the desktop still advertises them.
     *
     * @throws DeviceEditException if the change is refused
     */
    public DeviceChange remember(String deviceId, List<String> hosts) {
        DeviceChange change = change(deviceId, device -> DeviceEdits.remember(device, hosts));
        if (!change.before().equals(change.after().device())) {
            connections.rebuild(change.after().device());
        }
        return change;
    }

    /**
     * Forgets a device and closes its connection. The desktop is not told: its user removes this client there.
     *
     * @return the record that was removed
     * @throws DeviceEditException if there is no such device
     */
    public Device unpair(String deviceId) {
        List<Device> removed = new ArrayList<>();
        connections.update(devices -> {
            removed.add(0, find(devices, deviceId));
            return devices.stream()
                    .filter(device -> !device.deviceId().equals(deviceId))
                    .toList();
        });
        return removed.get(0);
    }

    /**
     * Starts a pairing. Every failure, a bad payload included, is an outcome.
     *
     * @param payload the text of the desktop's QR code
     * @param name what the desktop will call this client, or null for this machine's host name
     */
    public Pairing pair(String payload, @Nullable String name) {
        return pairings.start(payload, name != null ? name : hostName());
    }

    /** One of the latest 64 pairings of this pool, running or ended. */
    public Optional<Pairing> pairing(String runId) {
        return pairings.find(runId);
    }

    /** Tells {@code listener} of every change of a device's state, in order and never on an I/O thread. */
    public Registration onStateChange(Consumer<DeviceStatus> listener) {
        connections.listeners().add(listener);
        return () -> connections.listeners().remove(listener);
    }

    /** Tells {@code listener} how every pairing goes, whoever started it. */
    public Registration onPairing(PairingListener listener) {
        pairings.listeners().add(listener);
        return () -> pairings.listeners().remove(listener);
    }

    /** The connections and the latest failures. It dials nothing and does not read the store. */
    public PoolDiagnostics diagnostics() {
        return connections.diagnostics();
    }

    /** The configured requests a second to one device, if any. */
    public OptionalInt rateBudgetPerSecond() {
        return environment.rateBudget();
    }

    /** The size of one session's event buffer. */
    public long perSessionCacheBytes() {
        return environment.eventBufferBytes();
    }

    /** The clock of this pool's deadlines. */
    public Scheduler scheduler() {
        return environment.threads().scheduler();
    }

    /** The connection to a device, for Cherry Bridge's typed client only: its type is internal and may change. */
    public Connection connection(Device device) {
        return connections.obtain(device);
    }

    /** Closes every link, ends every pairing and wakes every waiting call. Repeatable. */
    @Override
    public void close() {
        try {
            CompletableFuture.allOf(pairings.close(), connections.close()).get(CLOSE_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("Not every connection closed in order: {}", e.getClass().getSimpleName());
        }
        environment.threads().close();
    }

    private DeviceChange change(String deviceId, UnaryOperator<Device> edit) {
        List<Device> sides = new ArrayList<>();
        connections.update(devices -> {
            Device before = find(devices, deviceId);
            Device after = edit.apply(before);
            sides.addAll(0, List.of(before, after));
            return devices.stream()
                    .map(device -> device.equals(before) ? after : device)
                    .toList();
        });
        return new DeviceChange(sides.get(0), connections.status(sides.get(1)));
    }

    private static Device find(List<Device> devices, String deviceId) {
        return devices.stream()
                .filter(device -> device.deviceId().equals(deviceId))
                .findFirst()
                .orElseThrow(() -> new DeviceEditException(
                        DeviceEditException.Kind.NOT_FOUND, "No paired device has that id. List the devices again."));
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException unnamed) {
            return "Cherry Bridge";
        }
    }

    /** A listener's place; closing it ends the calls. */
    public interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    /** The settings of a pool. Not thread-safe. */
    public static final class Builder {
        private final Supplier<Dialer> dialer;
        private final DeviceStore store;
        private OptionalInt rateBudget = OptionalInt.empty();
        private long eventBufferBytes = 2 << 20;
        private Supplier<RandomGenerator> random = SplittableRandom::new;
        private @Nullable Executor executor;
        private @Nullable Scheduler scheduler;
        private @Nullable Discovery discovery;

        private Builder(Supplier<Dialer> dialer, DeviceStore store) {
            this.dialer = dialer;
            this.store = store;
        }

        /** Requests a second to one device. Unset, it is 32, or 240 from 2.1.8 on; before 2.1.8 it is capped at 60. */
        public Builder rateBudgetPerSecond(int budget) {
            requirePositive("rateBudgetPerSecond", budget);
            this.rateBudget = OptionalInt.of(budget);
            return this;
        }

        /** The size of one session's event buffer, 2 MiB unless set. Beyond it the oldest events go. */
        public Builder perSessionCacheBytes(long bytes) {
            requirePositive("perSessionCacheBytes", bytes);
            this.eventBufferBytes = bytes;
            return this;
        }

        /** Runs connections and callbacks on the caller's threads, which must not be an event loop. Never shut down. */
        public Builder executor(Executor executor) {
            this.executor = executor;
            return this;
        }

        /** Looks for a desktop whose addresses all fail. Unless it is set, nothing is looked for. */
        public Builder discovery(Discovery finder) {
            this.discovery = finder;
            return this;
        }

        /** Takes all time from {@code scheduler}, as a test does. */
        public Builder scheduler(Scheduler scheduler) {
            this.scheduler = scheduler;
            return this;
        }

        /** Makes the jitter of reconnects repeatable, as a test does. */
        public Builder jitterSeed(long seed) {
            this.random = () -> new SplittableRandom(seed);
            return this;
        }

        /** A new pool, which the caller closes. */
        public Pool build() {
            return new Pool(this);
        }

        private static void requirePositive(String name, long value) {
            if (value < 1) {
                throw new IllegalArgumentException(name + " was " + value + "; pass a positive number");
            }
        }
    }
}
