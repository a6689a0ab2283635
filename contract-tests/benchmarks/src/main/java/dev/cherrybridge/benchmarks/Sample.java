package dev.cherrybridge.benchmarks;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Locale;
import java.util.stream.LongStream;

/**
 * The result of one round.
 *
 * @param value in the case's unit
 * @param cpuMicros the processor time that one operation cost, which a busy machine disturbs less; NaN if unknown
 * @param note what else the round saw, for the report
 */
record Sample(double value, double cpuMicros, String note) {
    Sample(double value, double cpuMicros) {
        this(value, cpuMicros, "");
    }

    Sample(double value) {
        this(value, Double.NaN);
    }

    /** Runs {@code job}, which does so many operations in this JVM, and gives operations a second. */
    static Sample rateOf(int operations, Job job) throws Exception {
        long cpuBefore = cpuNanos(ProcessHandle.current());
        long started = System.nanoTime();
        job.run();
        long elapsed = System.nanoTime() - started;
        long cpu = cpuNanos(ProcessHandle.current()) - cpuBefore;
        return new Sample(operations * 1e9 / elapsed, cpu / 1e3 / operations);
    }

    /** Runs {@code job}, which is so many operations in this JVM, and gives the milliseconds and the garbage of each. */
    static Sample millisOf(int operations, Job job) throws Exception {
        long before = allocatedBytes();
        Sample rate = rateOf(operations, job);
        double megabytes = (allocatedBytes() - before) / 1e6 / operations;
        return new Sample(1e3 / rate.value, rate.cpuMicros, String.format(Locale.ROOT, "%.1f MB allocated", megabytes));
    }

    Sample noting(String text) {
        return new Sample(value, cpuMicros, text);
    }

    /** The same sample in another unit. */
    Sample times(double factor) {
        return new Sample(value * factor, cpuMicros, note);
    }

    private static long allocatedBytes() {
        ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
        return LongStream.of(threads.getThreadAllocatedBytes(threads.getAllThreadIds()))
                .sum();
    }

    static long cpuNanos(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    /** Work to be timed. */
    interface Job {
        void run() throws Exception;
    }
}
