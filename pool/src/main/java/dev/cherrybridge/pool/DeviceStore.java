package dev.cherrybridge.pool;

import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Where paired devices are kept. Implementations are thread-safe and may block; the pool never calls them on an I/O
 * thread. Both methods throw {@link DeviceStoreException} when the store cannot be used.
 */
public interface DeviceStore {
    /** The devices in stored order, with every change that another process has made. Called often: keep it cheap. */
    List<Device> load();

    /**
     * Replaces the list with {@code change} of the current one, atomically against every other writer, and returns
     * the result. Nothing is written if the list stays equal or {@code change} throws.
     */
    List<Device> update(UnaryOperator<List<Device>> change);
}
