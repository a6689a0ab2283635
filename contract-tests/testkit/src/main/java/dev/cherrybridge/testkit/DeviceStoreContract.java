package dev.cherrybridge.testkit;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceStore;
import dev.cherrybridge.protocol.Endpoint;
import dev.cherrybridge.protocol.PeerId;
import dev.cherrybridge.transport.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link DeviceStore} must do. */
public abstract class DeviceStoreContract {
    private static final PeerId PIN = Identity.generate().peerId();

    /** For subclasses. */
    protected DeviceStoreContract() {}

    /** Returns an empty store. Called once a test. */
    protected abstract DeviceStore newStore() throws Exception;

    /** Returns the same devices as another process would open them; by default {@code store} itself. */
    protected DeviceStore reopen(DeviceStore store) throws Exception {
        return store;
    }

    @Test
    final void everyFieldAndTheOrderAreKept() throws Exception {
        DeviceStore store = newStore();
        Device full = new Device(
                "z",
                "书房 \"Mac\"",
                List.of(
                        new Endpoint("proxy.example", 443, true),
                        Endpoint.ws("2001:db8::1", 23334),
                        Endpoint.ws("192.0.2.1", 23333)),
                23333,
                PIN,
                List.of("agent", "configuration"),
                false,
                List.of("192.0.2.9"));
        List<Device> devices = List.of(full, device("a"));
        assertEquals(List.of(), store.load());

        assertEquals(devices, store.update(none -> devices));

        assertEquals(devices, reopen(store).load());
    }

    @Test
    final void anotherWritersChangeIsSeenAtOnce() throws Exception {
        DeviceStore store = newStore();
        store.update(none -> List.of(device("a"), device("b")));
        store.load();

        reopen(store).update(both -> List.of(both.get(1)));

        assertEquals(List.of(device("b")), store.load());
        assertEquals(List.of(device("b")), store.update(current -> current));
    }

    @Test
    final void aChangeThatThrowsSavesNothingAndItsExceptionComesThrough() throws Exception {
        DeviceStore store = newStore();
        store.update(none -> List.of(device("a")));
        RuntimeException refusal = new IllegalStateException("refused");

        assertSame(
                refusal,
                assertThrows(
                        RuntimeException.class,
                        () -> store.update(current -> {
                            throw refusal;
                        })));

        assertEquals(List.of(device("a")), reopen(store).load());
        assertEquals(List.of(), store.update(current -> List.of()));
    }

    @Test
    final void aListThatWasPassedOrReturnedIsNotTheStoresOwn() throws Exception {
        DeviceStore store = newStore();
        List<Device> passed = new ArrayList<>(List.of(device("a")));
        store.update(none -> passed);
        List<Device> loaded = store.load();

        passed.clear();
        assertEquals(List.of(device("a")), store.load());
        store.update(current -> List.of());
        assertEquals(List.of(device("a")), loaded);
    }

    @Test
    final void noneOfManyChangesAtOnceIsLost() throws Exception {
        DeviceStore store = newStore();
        AtomicInteger ids = new AtomicInteger();

        AtOnce.run(8, () -> {
            Device added = device("d" + ids.incrementAndGet());
            return reopen(store).update(current -> {
                AtOnce.dawdle();
                return Stream.concat(current.stream(), Stream.of(added)).toList();
            });
        });

        assertEquals(8, store.load().size());
    }

    private static Device device(String id) {
        return new Device(
                id,
                "Desktop " + id,
                List.of(Endpoint.ws("192.0.2.1", 23333)),
                23333,
                PIN,
                List.of("agent"),
                true,
                List.of());
    }
}
