package dev.cherrybridge.testkit;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.locks.LockSupport;

/** Runs a task on many threads, which start it together. */
final class AtOnce {
    private AtOnce() {}

    /** Widens the window in which a missing lock shows. */
    static void dawdle() {
        LockSupport.parkNanos(2_000_000);
    }

    static <T> List<T> run(int threads, Callable<T> task) throws InterruptedException, ExecutionException {
        CyclicBarrier start = new CyclicBarrier(threads);
        Callable<T> together = () -> {
            start.await();
            return task.call();
        };
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            List<T> results = new ArrayList<>();
            for (Future<T> result : pool.invokeAll(Collections.nCopies(threads, together))) {
                results.add(result.get());
            }
            return results;
        } finally {
            pool.shutdownNow();
        }
    }
}
