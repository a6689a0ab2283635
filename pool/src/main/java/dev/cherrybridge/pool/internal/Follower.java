package dev.cherrybridge.pool.internal;

import dev.cherrybridge.protocol.events.Cursor;
import dev.cherrybridge.protocol.events.Event;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One caller's hold on a session's events. Its public methods are thread-safe and do not block. */
public final class Follower implements AutoCloseable {
    /** The answer to {@link #events}. */
    public sealed interface Events {
        /** The events after the cursor, and the cursor after them. */
        record Served(List<Event> events, Cursor next) implements Events {}

        /** The cursor is not served; {@code oldest} is the oldest that is. */
        record OutOfWindow(Cursor oldest) implements Events {}

        /** There is no subscription. {@code cause} is null if none was free. */
        record Unsubscribed(@Nullable Throwable cause) implements Events {}
    }

    private final SerialExecutor owner;
    private final Feeds feeds;
    private final String sessionId;
    private @Nullable Feed feed;
    private CompletableFuture<Boolean> changed = new CompletableFuture<>();

    Follower(SerialExecutor owner, Feeds feeds, String sessionId) {
        this.owner = owner;
        this.feeds = feeds;
        this.sessionId = sessionId;
    }

    /** The state now, with the text that a run has streamed past {@code from} since checkpoint {@code since}. */
    public CompletableFuture<FeedView> look(@Nullable String executionId, int since, int from) {
        return owner.supply(() -> {
            attach();
            changed = new CompletableFuture<>();
            return feed == null
                    ? new FeedView(FeedView.Health.ABSENT, null, changed)
                    : new FeedView(feed.health(), feed.state(executionId, since, from), changed);
        });
    }

    /** The text of a live run as it now stands, without what was rewritten or taken back. */
    public CompletableFuture<Optional<String>> draft(String executionId) {
        return owner.supply(() -> feed == null ? Optional.empty() : feed.draft(executionId));
    }

    /** The buffered events after {@code cursor}, or all of them, which are then acknowledged. */
    public CompletableFuture<Events> events(@Nullable Cursor cursor) {
        return owner.supply(() -> {
            EventBuffer buffer = feed == null ? null : feed.buffer();
            if (feed == null || buffer == null || feed.failure() != null) {
                return new Events.Unsubscribed(feed == null ? null : feed.failure());
            }
            if (cursor != null && !buffer.serves(cursor)) {
                return new Events.OutOfWindow(buffer.oldest());
            }
            Subscription subscription = feed.subscription();
            if (subscription != null) {
                subscription.acknowledge(true);
            }
            return new Events.Served(cursor == null ? buffer.all() : buffer.after(cursor), buffer.head());
        });
    }

    /** Subscribes anew from a checkpoint. */
    public void resync() {
        owner.execute(() -> {
            if (feed != null) {
                feed.resync();
            }
        });
    }

    /** Lets the subscription be evicted. It stays open until then. */
    @Override
    public void close() {
        owner.execute(() -> {
            if (feed != null) {
                feed.remove(this);
            }
        });
    }

    void attach() {
        if (feed == null) {
            feed = feeds.obtain(sessionId);
            if (feed != null) {
                feed.add(this);
            }
        }
    }

    void wake() {
        changed.complete(true);
    }
}
