package dev.cherrybridge.pool.internal;

import dev.cherrybridge.pool.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.Queue;

/** Time that moves only when told to. For one thread. */
final class TestClock implements Scheduler {
    private record Task(long due, long order, Runnable action) {}

    private final Queue<Task> tasks =
            new PriorityQueue<>(Comparator.comparingLong(Task::due).thenComparingLong(Task::order));
    private long nanos;
    private long timersBehind;
    private long scheduled;
    private Duration slept = Duration.ZERO;

    @Override
    public long nanoTime() {
        return nanos;
    }

    @Override
    public Instant now() {
        return Instant.parse("2026-01-02T03:04:05Z").plusNanos(nanos).plus(slept);
    }

    @Override
    public Timer schedule(Duration delay, Runnable action) {
        Task task = new Task(nanos - timersBehind + Math.max(0, delay.toNanos()), scheduled++, action);
        tasks.add(task);
        return () -> tasks.remove(task);
    }

    long millis() {
        return nanos / 1_000_000;
    }

    void advance(long millis) {
        long end = nanos + millis * 1_000_000;
        while (!tasks.isEmpty() && tasks.element().due() + timersBehind <= end) {
            Task task = tasks.remove();
            nanos = task.due() + timersBehind;
            task.action().run();
        }
        nanos = end;
    }

    /** As a machine sleeps: the wall clock moves, and the monotonic one does not. */
    void sleep(Duration duration) {
        slept = slept.plus(duration);
    }

    /** As a machine sleeps whose monotonic clock runs on: both clocks move, and the timers stand still. */
    void sleepOnBothClocks(Duration duration) {
        nanos += duration.toNanos();
        timersBehind += duration.toNanos();
    }

    int pendingTasks() {
        return tasks.size();
    }
}
