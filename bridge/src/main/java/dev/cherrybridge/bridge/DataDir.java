package dev.cherrybridge.bridge;

import dev.cherrybridge.pool.DeviceStore;
import dev.cherrybridge.pool.DeviceStoreException;
import dev.cherrybridge.pool.archive.FileDeviceStore;
import dev.cherrybridge.pool.archive.IdentityFile;
import dev.cherrybridge.transport.Identity;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;

/** The directory of {@code identity.key} and {@code devices.json}, and whether it may be written. */
record DataDir(Path path, boolean writable) {
    /** A read-only directory is read at once: it cannot heal by use, and a deployment should fail as it starts. */
    DeviceStore devices() {
        if (writable) {
            return FileDeviceStore.open(path);
        }
        Path file = path.resolve("devices.json");
        if (Files.notExists(file)) {
            throw new DeviceStoreException(
                    file + " does not exist. Pair in a writable directory, and mount its devices.json here.", null);
        }
        DeviceStore store = FileDeviceStore.openReadOnly(path);
        store.load();
        return store;
    }

    /** A writable directory's key is neither read nor made before it is asked for. */
    Supplier<Identity> identity(DeviceStore devices) {
        if (writable) {
            return () -> IdentityFile.loadOrCreate(
                    path, devices, () -> Identity.generate().toKeyFile(), Identity::fromKeyFile);
        }
        Identity key = IdentityFile.load(path, Identity::fromKeyFile);
        return () -> key;
    }
}
