package dev.cherrybridge.benchmarks;

import java.util.ArrayList;
import java.util.List;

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

    @Override
    public void close() throws Exception {
        for (AutoCloseable resource : resources) {
            resource.close();
        }
    }
}
