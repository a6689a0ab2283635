package dev.cherrybridge.pool;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The device store cannot be read or written. The message names the cause and the remedy. */
public class DeviceStoreException extends RuntimeException {
    /** A failure that leaves the stored devices as they were. */
    public DeviceStoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** The archive is damaged. It is left in place, and nothing is written until someone moves it aside. */
    public static final class Quarantined extends DeviceStoreException {
        private final Path archive;
        private final @Nullable Path preservedAs;

        /** {@code preservedAs} is null when no copy could be made. */
        public Quarantined(String message, Path archive, @Nullable Path preservedAs) {
            super(message, null);
            this.archive = archive;
            this.preservedAs = preservedAs;
        }

        /** The damaged file. */
        public Path archive() {
            return archive;
        }

        /** The copy that was made of it. */
        public Optional<Path> preservedAs() {
            return Optional.ofNullable(preservedAs);
        }
    }
}
