package dev.cherrybridge.pool.archive;

import dev.cherrybridge.pool.Device;
import dev.cherrybridge.pool.DeviceStore;
import java.util.List;
import java.util.function.UnaryOperator;

/** Keeps devices for as long as it lives, and refuses the same records as {@link FileDeviceStore}. Thread-safe. */
public final class InMemoryDeviceStore implements DeviceStore {
    private volatile Archive archive;

    /** A store without devices. */
    public InMemoryDeviceStore() {
        this(List.of());
    }

    /** A store that starts with {@code devices}. */
    public InMemoryDeviceStore(List<Device> devices) {
        archive = Archive.empty().with(devices);
    }

    @Override
    public List<Device> load() {
        return archive.devices();
    }

    @Override
    public synchronized List<Device> update(UnaryOperator<List<Device>> change) {
        Archive current = archive;
        archive = current.with(change.apply(current.devices()));
        return archive.devices();
    }
}
