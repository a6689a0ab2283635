package dev.cherrybridge.benchmarks;

/**
 * The result of one round.
 *
 * @param value in the case's unit
 * @param cpuMicros the processor time that one operation cost, which a busy machine disturbs less; NaN if unknown
 */
record Sample(double value, double cpuMicros) {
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

    /** The same sample in another unit. */
    Sample times(double factor) {
        return new Sample(value * factor, cpuMicros);
    }

    private static long cpuNanos(ProcessHandle process) {
        return process.info().totalCpuDuration().orElseThrow().toNanos();
    }

    /** Work to be timed. */
    interface Job {
        void run() throws Exception;
    }
}
