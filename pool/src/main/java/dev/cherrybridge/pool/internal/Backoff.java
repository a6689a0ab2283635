package dev.cherrybridge.pool.internal;

import java.time.Duration;
import java.util.random.RandomGenerator;

/** Delays that double from 1 s to 60 s, each cut by up to half so that clients do not return in step. */
final class Backoff {
    private static final long FIRST_MILLIS = 1000;
    private static final long LAST_MILLIS = 60_000;

    private final RandomGenerator random;
    private long ceiling = FIRST_MILLIS;

    Backoff(RandomGenerator random) {
        this.random = random;
    }

    Duration next() {
        long delay = random.nextLong(ceiling / 2, ceiling + 1);
        ceiling = Math.min(LAST_MILLIS, ceiling * 2);
        return Duration.ofMillis(delay);
    }

    void reset() {
        ceiling = FIRST_MILLIS;
    }
}
