package dev.cherrybridge.pool.internal;

import dev.cherrybridge.pool.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The few threads that all connections share. None starts before its first task; only our own are ever stopped. */
public final class PoolThreads implements AutoCloseable {
    private static final int BLOCKING_THREADS = 4;
    private static final long CLOSE_WAIT_MILLIS = 2000;

    private final List<ExecutorService> owned = new ArrayList<>();
    private final Set<Thread> started = ConcurrentHashMap.newKeySet();
    private final Scheduler scheduler;
    private final Executor connections;
    private final Executor blocking;

    public PoolThreads(@Nullable Executor executor, @Nullable Scheduler scheduler) {
        int cores = Math.min(8, Math.max(2, Runtime.getRuntime().availableProcessors()));
        this.scheduler = scheduler != null ? scheduler : new SystemScheduler();
        this.connections = executor != null ? executor : fixed("connection", cores);
        this.blocking = executor != null ? executor : fixed("callback", BLOCKING_THREADS);
    }

    Scheduler scheduler() {
        return scheduler;
    }

    /** A new owner for state whose tasks never block. */
    SerialExecutor newOwner() {
        return new SerialExecutor(connections, scheduler);
    }

    /** A new queue for files and user callbacks, which may block without holding up a connection. */
    SerialExecutor newBlockingQueue() {
        return new SerialExecutor(blocking, scheduler);
    }

    @Override
    public void close() {
        owned.forEach(ExecutorService::shutdown);
        try {
            for (Thread thread : started) {
                if (!thread.equals(Thread.currentThread())) {
                    thread.join(CLOSE_WAIT_MILLIS);
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private Executor fixed(String name, int size) {
        // At most one task of each serial executor waits in this queue.
        ExecutorService pool =
                new ThreadPoolExecutor(size, size, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), named(name));
        owned.add(pool);
        return pool;
    }

    private ThreadFactory named(String name) {
        return task -> {
            Thread thread = new Thread(task, "cherry-bridge-" + name + "-" + started.size());
            thread.setDaemon(true);
            started.add(thread);
            return thread;
        };
    }

    private final class SystemScheduler implements Scheduler {
        private final ScheduledThreadPoolExecutor timers = new ScheduledThreadPoolExecutor(1, named("timer"));

        SystemScheduler() {
            timers.setRemoveOnCancelPolicy(true);
            timers.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
            owned.add(timers);
        }

        @Override
        public long nanoTime() {
            return System.nanoTime();
        }

        @Override
        public Instant now() {
            return Instant.now();
        }

        @Override
        public Timer schedule(Duration delay, Runnable task) {
            try {
                Future<?> future = timers.schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
                return () -> future.cancel(false);
            } catch (RejectedExecutionException shutDown) {
                // Closing has woken every waiter, so nothing depends on this timer.
                return () -> {};
            }
        }
    }
}
