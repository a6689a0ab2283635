package dev.cherrybridge.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** What a case is given: the size of its rounds, and an owner for what it starts. */
final class Run implements AutoCloseable {
    private static final int QUICK_DIVISOR = 20;

    private final boolean quick;
    private final List<AutoCloseable> resources = new ArrayList<>();

    Run(boolean quick) {
        this.quick = quick;
    }

    /** The full size of a round, or a twentieth of it under {@code --quick}. */
    int size(int full) {
        return quick ? Math.max(1, full / QUICK_DIVISOR) : full;
    }

    /** Closes the resource after the case, the latest first. */
    <T extends AutoCloseable> T own(T resource) {
        resources.add(0, resource);
        return resource;
    }

    /** An empty directory, which is removed after the case. */
    Path scratch() throws IOException {
        Path directory = Files.createTempDirectory("cherry-bridge-benchmark");
        own(() -> {
            try (Stream<Path> files = Files.walk(directory)) {
                for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(file);
                }
            }
        });
        return directory;
    }

    @Override
    public void close() throws Exception {
        for (AutoCloseable resource : resources) {
            resource.close();
        }
    }
}
