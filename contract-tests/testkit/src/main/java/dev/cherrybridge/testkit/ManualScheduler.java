package dev.cherrybridge.testkit;

import dev.cherrybridge.pool.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Time that moves only when a test moves it: a bridge's {@link Scheduler}, and a fake desktop's {@link InstantSource}.
 * While it stands still no deadline passes and no rate permit returns.
 *
 * <p>Thread-safe. Timers run on the thread that calls {@link #advance}. A wait that takes 30 real seconds throws {@link
 * AssertionError}.
 */
public final class ManualScheduler implements Scheduler, InstantSource {
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private record Task(long due, long order, Runnable action) {}

    private final Object lock = new Object();
    private final PriorityQueue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::due).thenComparingLong(Task::order));
    private Instant origin = Instant.parse("2030-01-01T00:00:00Z");
    private long nanos;
    private long scheduled;
    private int working;

    /** Starts at the beginning of 2030, with no timers. */
    public ManualScheduler() {}

    @Override
    public long nanoTime() {
        synchronized (lock) {
            return nanos;
        }
    }

    @Override
    public Instant now() {
        synchronized (lock) {
            return origin.plusNanos(nanos);
        }
    }

    @Override
    public Instant instant() {
        return now();
    }

    @Override
    public Timer schedule(Duration delay, Runnable action) {
        synchronized (lock) {
            Task task = new Task(nanos + Math.max(0, delay.toNanos()), scheduled++, action);
            tasks.add(task);
            lock.notifyAll();
            return () -> {
                synchronized (lock) {
                    tasks.remove(task);
                }
            };
        }
    }

    /**
     * Wraps the executor of the code under test, so that {@link #advance} lets each timer's work finish before it moves
     * on. Replies from a socket are not waited for.
     */
    public Executor watching(Executor executor) {
        return work -> {
            countWork(1);
            try {
                executor.execute(() -> {
                    try {
                        work.run();
                    } finally {
                        countWork(-1);
                    }
                });
            } catch (RejectedExecutionException e) {
                countWork(-1);
                throw e;
            }
        };
    }

    /** Moves both clocks, and runs the timers that fall due in their order, those set on the way included. */
    public void advance(Duration span) {
        long end = nanoTime() + span.toNanos();
        for (Task task = nextDueBy(end); task != null; task = nextDueBy(end)) {
            task.action().run();
        }
    }

    /** Moves the wall clock alone, as happens when the machine sleeps. */
    public void sleepMachine(Duration span) {
        synchronized (lock) {
            origin = origin.plus(span);
        }
    }

    /** Waits until a timer is due in exactly {@code delay}, which shows that the code under test has got that far. */
    public void awaitTimer(Duration delay) {
        awaitTimer(delay, delay);
    }

    /** Waits until a timer is due in {@code least} to {@code most}, and returns how far off the first such one is. */
    public Duration awaitTimer(Duration least, Duration most) {
        Predicate<Duration> fits = delay -> delay.compareTo(least) >= 0 && delay.compareTo(most) <= 0;
        synchronized (lock) {
            await(
                    "a timer due in " + least + " to " + most,
                    () -> pending().stream().anyMatch(fits));
            return pending().stream().filter(fits).findFirst().orElseThrow();
        }
    }

    /** How far off each timer is, soonest first. */
    public List<Duration> pending() {
        synchronized (lock) {
            return tasks.stream()
                    .map(task -> Duration.ofNanos(task.due() - nanos))
                    .sorted()
                    .toList();
        }
    }

    private @Nullable Task nextDueBy(long end) {
        synchronized (lock) {
            await("the watched executor to fall idle", () -> working == 0);
            Task next = tasks.peek();
            boolean due = next != null && next.due() <= end;
            nanos = Math.max(nanos, next != null && due ? next.due() : end);
            return due ? tasks.poll() : null;
        }
    }

    private void countWork(int change) {
        synchronized (lock) {
            working += change;
            lock.notifyAll();
        }
    }

    private void await(String what, BooleanSupplier condition) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        try {
            while (!condition.getAsBoolean()) {
                long left = deadline - System.nanoTime();
                if (left <= 0) {
                    throw new AssertionError("Gave up waiting for " + what + ". Timers are due in " + pending());
                }
                TimeUnit.NANOSECONDS.timedWait(lock, left);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("Interrupted while waiting for " + what, e);
        }
    }
}
