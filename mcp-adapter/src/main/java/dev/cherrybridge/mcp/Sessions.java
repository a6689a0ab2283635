package dev.cherrybridge.mcp;

import dev.cherrybridge.mcp.JsonRpc.Refusal;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The open sessions, bounded in number and in idle time. One with a call or a stream open is never idle. Thread-safe. */
final class Sessions {
    static final Duration IDLE_LIMIT = Duration.ofMinutes(30);

    private record Entry(Session session, long usedNanos) {}

    private final int limit;
    private final LongSupplier nanoTime;
    private final Consumer<Session> onEnd;
    private final Map<String, Entry> byId = new HashMap<>();
    private boolean closed;

    Sessions(int limit, LongSupplier nanoTime, Consumer<Session> onEnd) {
        this.limit = limit;
        this.nanoTime = nanoTime;
        this.onEnd = onEnd;
    }

    /** At the limit the longest idle one makes room; its client initializes again if it comes back. */
    synchronized void add(Session session) {
        if (closed) {
            throw new Refusal(503, "The host is stopping.");
        }
        if (byId.size() >= limit) {
            end(byId.values().stream()
                    .filter(entry -> !entry.session().hasOpenStream())
                    .min(Comparator.comparingLong(Entry::usedNanos))
                    .orElseThrow(() -> new Refusal(503, limit + " sessions are in use. Close some agents."))
                    .session());
        }
        touch(session);
    }

    synchronized Session use(String id) {
        Entry entry = byId.get(id);
        if (entry == null) {
            throw new Refusal(404, "There is no such session. Initialize again.");
        }
        touch(entry.session());
        return entry.session();
    }

    synchronized void end(Session session) {
        if (byId.remove(session.id()) != null) {
            session.close();
            onEnd.accept(session);
        }
    }

    synchronized List<Session> all() {
        return byId.values().stream().map(Entry::session).toList();
    }

    synchronized void sweep() {
        for (Entry entry : List.copyOf(byId.values())) {
            if (entry.session().hasOpenStream()) {
                touch(entry.session());
                entry.session().heartbeat();
            } else if (nanoTime.getAsLong() - entry.usedNanos() >= IDLE_LIMIT.toNanos()) {
                end(entry.session());
            }
        }
    }

    synchronized void close() {
        closed = true;
        all().forEach(this::end);
    }

    private void touch(Session session) {
        byId.put(session.id(), new Entry(session, nanoTime.getAsLong()));
    }
}
