package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One connection's position in a journal, and its credit. */
final class Subscription {
    private static final int BATCH_BYTES = 12_000;

    final String id = Nodes.newId();
    final Journal journal;
    final long leaseEndsAt;

    @Nullable
    Checkpoint checkpoint;

    boolean active;

    private final Deque<Batch> unacknowledged = new ArrayDeque<>();
    private long sent;
    private long acknowledged;
    private long unacknowledgedBytes;

    private record Batch(long lastSeq, int bytes) {}

    Subscription(Journal journal, long from, long leaseEndsAt) {
        this.journal = journal;
        this.sent = from;
        this.acknowledged = from;
        this.leaseEndsAt = leaseEndsAt;
    }

    boolean startsAt(JsonNode cursor) {
        return journal.issued(cursor) && Nodes.decimal(cursor, "seq") == sent;
    }

    boolean lostItsPlace() {
        return !journal.retainsAllAfter(sent);
    }

    boolean canSend(long creditBytes) {
        return sent < journal.seq() && unacknowledgedBytes < creditBytes;
    }

    long unacknowledgedBytes() {
        return unacknowledgedBytes;
    }

    /** The params of the next {@code agent.events}, charged to the credit. */
    ObjectNode nextBatch() {
        ObjectNode params = Nodes.object()
                .put("subscriptionId", id)
                .put("sessionId", journal.sessionId)
                .put("streamEpoch", journal.epoch);
        ArrayNode events = params.putArray("events");
        int bytes = Nodes.size(params) - 1;
        for (Journal.Entry entry : journal.after(sent)) {
            if (!events.isEmpty() && bytes + 1 + entry.bytes() > BATCH_BYTES) {
                break;
            }
            events.add(entry.event());
            bytes += 1 + entry.bytes();
            sent++;
        }
        unacknowledged.add(new Batch(sent, bytes));
        unacknowledgedBytes += bytes;
        return params;
    }

    void acknowledge(JsonNode cursor) {
        long seq = Nodes.decimal(cursor, "seq");
        if (!active || !journal.issued(cursor) || seq < acknowledged || seq > sent) {
            throw Refusal.conflict("The cursor is not between the last acknowledgement and the last event sent");
        }
        acknowledged = seq;
        while (!unacknowledged.isEmpty() && unacknowledged.element().lastSeq() <= seq) {
            unacknowledgedBytes -= unacknowledged.remove().bytes();
        }
    }
}
