package dev.cherrybridge.pool;

import java.time.Duration;
import java.time.Instant;

/** The clocks and timers behind every deadline, backoff and heartbeat. Implementations are thread-safe. */
public interface Scheduler {
    /** A monotonic clock, as {@link System#nanoTime()}. */
    long nanoTime();

    /** The wall clock. When it jumps away from the monotonic one, the machine is taken to have slept. */
    Instant now();

    /** Runs {@code task}, which is brief and does not block, once {@code delay} has passed on the monotonic clock. */
    Timer schedule(Duration delay, Runnable task);

    /** A task that has yet to run. */
    interface Timer {
        /** Keeps it from running, unless it has begun. Repeatable. */
        void cancel();
    }
}
