package dev.cherrybridge.fake;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The one thread that touches a desktop's state, and the waits that other threads make on that state. */
final class Owner {
    private final Threads threads = new Threads("fake-cherry");
    private final ScheduledThreadPoolExecutor executor =
            new ScheduledThreadPoolExecutor(1, threads, new ThreadPoolExecutor.DiscardPolicy());
    private final CompletableFuture<Void> closed = new CompletableFuture<>();
    private final Set<Runnable> onClose = ConcurrentHashMap.newKeySet();
    private final List<BooleanSupplier> waits = new ArrayList<>();
    private final Duration patience;
    private final Runnable afterEachTask;
    private final Consumer<Throwable> onFault;

    Owner(Duration patience, Runnable afterEachTask, Consumer<Throwable> onFault) {
        this.patience = patience;
        this.afterEachTask = afterEachTask;
        this.onFault = onFault;
    }

    /** Queues a task, or discards it once closed. */
    void execute(Runnable task) {
        executor.execute(() -> perform(task));
    }

    void schedule(Duration delay, Runnable task) {
        executor.schedule(() -> perform(task), delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    void everySecond(Runnable task) {
        executor.scheduleWithFixedDelay(() -> perform(task), 1, 1, TimeUnit.SECONDS);
    }

    private void perform(Runnable task) {
        try {
            task.run();
            afterEachTask.run();
        } catch (RuntimeException | AssertionError e) {
            onFault.accept(e);
        }
        waits.removeIf(BooleanSupplier::getAsBoolean);
    }

    void run(Runnable task) {
        call(() -> {
            task.run();
            return true;
        });
    }

    /** Runs the task on the owner and returns its result, or throws what it threw. */
    <T> T call(Supplier<T> task) {
        return threads.includesCurrent() ? task.get() : awaitForever(() -> Optional.of(task.get()));
    }

    /** Blocks until the probe, which runs on the owner after each task, has a value. */
    <T> T await(String what, Supplier<Optional<T>> probe) {
        return await(what, probe, patience.toMillis());
    }

    <T> T awaitForever(Supplier<Optional<T>> probe) {
        return await("the desktop", probe, Long.MAX_VALUE);
    }

    void awaitTrue(String what, BooleanSupplier condition) {
        await(what, () -> Optional.of(true).filter(unused -> condition.getAsBoolean()));
    }

    private <T> T await(String what, Supplier<Optional<T>> probe, long millis) {
        if (threads.includesCurrent()) {
            throw new IllegalStateException("Cannot wait for " + what + " in a callback; wait on the test's thread");
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable abandon = () -> result.completeExceptionally(closedFailure());
        onClose.add(abandon);
        try {
            if (closed.isDone()) {
                throw closedFailure();
            }
            execute(() -> {
                if (!settle(result, probe)) {
                    waits.add(() -> settle(result, probe));
                }
            });
            return result.get(millis, TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            throw new IllegalStateException(e);
        } catch (TimeoutException e) {
            throw new IllegalStateException("The fake desktop waited " + millis + " ms in vain for " + what, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("Interrupted while waiting for " + what, e);
        } finally {
            result.cancel(false);
            onClose.remove(abandon);
        }
    }

    private static <T> boolean settle(CompletableFuture<T> result, Supplier<Optional<T>> probe) {
        try {
            if (!result.isDone()) {
                probe.get().ifPresent(result::complete);
            }
        } catch (RuntimeException | AssertionError e) {
            result.completeExceptionally(e);
        }
        return result.isDone();
    }

    private static IllegalStateException closedFailure() {
        return new IllegalStateException("The fake desktop is closed");
    }

    boolean isClosed() {
        return closed.isDone();
    }

    /** Fails every wait and returns once the thread is gone. */
    void close() {
        closed.complete(null);
        executor.shutdownNow();
        onClose.forEach(Runnable::run);
        threads.join();
    }
}
