package dev.cherrybridge.fake;

/** A fixed window of one second, which starts with the first record after the previous window ran out. */
final class RateWindow {
    private static final long WINDOW_MILLIS = 1000;

    private final int budget;
    private long startedAt;
    private int records;

    RateWindow(int budget, long now) {
        this.budget = budget;
        this.startedAt = now;
    }

    /** Counts a record and returns how many this window has seen. */
    int count(long now) {
        if (now - startedAt >= WINDOW_MILLIS || now < startedAt) {
            startedAt = now;
            records = 0;
        }
        return ++records;
    }

    boolean isOverBudget() {
        return records > budget;
    }

    long millisLeft(long now) {
        return startedAt + WINDOW_MILLIS - now;
    }
}
