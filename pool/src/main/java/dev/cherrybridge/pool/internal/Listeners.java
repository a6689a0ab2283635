package dev.cherrybridge.pool.internal;

import dev.cherrybridge.pool.Pool;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Users' listeners of one kind, which are told in order on a queue that may block. Thread-safe. */
final class Listeners<L> {
    private static final Logger LOG = LoggerFactory.getLogger(Listeners.class);
    private static final int MAX_BACKLOG = 10_000;

    private final SerialExecutor callbacks;
    private final List<Place> places = new CopyOnWriteArrayList<>();
    private final Queue<Runnable> backlog = new ArrayDeque<>();

    Listeners(SerialExecutor callbacks) {
        this.callbacks = callbacks;
    }

    Pool.Registration add(L listener) {
        Place place = new Place(Objects.requireNonNull(listener, "listener"));
        places.add(place);
        return place;
    }

    /** Tells those that are registered now, unless they have left by their turn. */
    void tell(Consumer<L> news) {
        List<Place> audience = List.copyOf(places);
        if (!audience.isEmpty() && enqueue(() -> audience.forEach(place -> place.hear(news)))) {
            callbacks.execute(() -> dequeue().run());
        }
    }

    /** Whether the backlog has grown. A full one loses its oldest entry, since the latest says how things stand. */
    private synchronized boolean enqueue(Runnable delivery) {
        boolean full = backlog.size() == MAX_BACKLOG;
        if (full) {
            backlog.remove();
        }
        backlog.add(delivery);
        return !full;
    }

    private synchronized Runnable dequeue() {
        return backlog.remove();
    }

    private final class Place implements Pool.Registration {
        private final L listener;

        Place(L listener) {
            this.listener = listener;
        }

        void hear(Consumer<L> news) {
            try {
                if (places.contains(this)) {
                    news.accept(listener);
                }
            } catch (RuntimeException | Error e) {
                // Without its message, which could quote a verification code.
                LOG.error("A listener threw {} at {}", e.getClass().getName(), List.of(e.getStackTrace()));
            }
        }

        @Override
        public void close() {
            places.remove(this);
        }
    }
}
