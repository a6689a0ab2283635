package dev.cherrybridge.mesh;

import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts off callers of the JDK's HTTP server who take too long. That server's own time limits are JVM-wide properties,
 * which a library must not set; but it reads from a blocking channel, and an interrupt closes such a channel.
 */
final class ReadWatchdog implements AutoCloseable {
    private final Duration limit;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(
            1, DaemonThreads.named("cherry-mesh-watchdog"), new ThreadPoolExecutor.DiscardPolicy());
    private final Map<Thread, Alarm> alarms = new ConcurrentHashMap<>();

    ReadWatchdog(Duration limit) {
        this.limit = limit;
        timer.setRemoveOnCancelPolicy(true);
    }

    /** Runs {@code task}, and interrupts it at the limit. */
    void watch(Runnable task) {
        arm();
        try {
            task.run();
        } finally {
            disarm();
        }
    }

    /** Runs the host's part of a watched task, which is never interrupted. The limit then starts anew. */
    <T> T unwatched(Supplier<T> work) {
        disarm();
        try {
            return work.get();
        } finally {
            arm();
        }
    }

    @Override
    public void close() {
        timer.shutdownNow();
    }

    private void arm() {
        Alarm alarm = new Alarm();
        alarms.put(Thread.currentThread(), alarm);
        alarm.set();
    }

    private void disarm() {
        Objects.requireNonNull(alarms.remove(Thread.currentThread())).cancel();
        Thread.interrupted();
    }

    private final class Alarm {
        private final Thread watched = Thread.currentThread();
        private @Nullable Future<?> pending;

        synchronized void set() {
            pending = timer.schedule(this::ring, limit.toMillis(), TimeUnit.MILLISECONDS);
        }

        synchronized void cancel() {
            Objects.requireNonNull(pending).cancel(false);
            pending = null;
        }

        private synchronized void ring() {
            if (pending != null) {
                watched.interrupt();
            }
        }
    }
}
