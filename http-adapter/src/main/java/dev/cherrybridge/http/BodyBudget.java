package dev.cherrybridge.http;

import java.util.concurrent.atomic.AtomicLong;

/** Bounds the request bodies that one server holds at a time. Thread-safe. */
final class BodyBudget {
    private static final long MAX_BYTES = 24 << 20;
    private static final long SMALL_BYTES = 8 << 10;

    private final AtomicLong total = new AtomicLong();

    Share open() {
        return new Share();
    }

    /** What one request holds. */
    final class Share {
        private final AtomicLong own = new AtomicLong();

        /**
         * Counts more of the body, and says whether there is room. A small body always has room, so that ordinary calls
         * pass a flood of large ones, and so has one that is alone, which only its route limits.
         */
        boolean take(int bytes) {
            long mine = own.addAndGet(bytes);
            long all = total.addAndGet(bytes);
            return all <= MAX_BYTES || mine <= SMALL_BYTES || mine == all;
        }

        void release() {
            total.addAndGet(-own.getAndSet(0));
        }
    }
}
