package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** One epoch of a session's events, and the projection that they add up to. */
final class Journal {
    final String epoch = Nodes.newId();
    final String sessionId;
    final Map<String, LiveMessage> messages = new LinkedHashMap<>();

    private final InstantSource time;
    private final HelloLimits limits;
    private final NavigableMap<Long, Entry> retained = new TreeMap<>();
    private final Map<String, ObjectNode> executions = new LinkedHashMap<>();
    private final Map<String, ObjectNode> cards = new LinkedHashMap<>();
    private ObjectNode session;
    private long seq;
    private long retainedBytes;
    private long lastUsedAt;

    record Entry(ObjectNode event, int bytes, long at) {}

    Journal(StoredSession stored, InstantSource time, HelloLimits limits) {
        this.sessionId = stored.id;
        this.session = stored.json();
        this.time = time;
        this.limits = limits;
        this.lastUsedAt = time.millis();
    }

    long seq() {
        return seq;
    }

    long lastUsedAt() {
        return lastUsedAt;
    }

    void markUsed() {
        lastUsedAt = time.millis();
    }

    ObjectNode cursor(long at) {
        return Nodes.object()
                .put("sessionId", sessionId)
                .put("streamEpoch", epoch)
                .put("seq", Nodes.decimal(at));
    }

    boolean issued(JsonNode cursor) {
        return Nodes.text(cursor, "sessionId").equals(sessionId)
                && Nodes.text(cursor, "streamEpoch").equals(epoch);
    }

    boolean retainsAllAfter(long at) {
        return at == seq || retained.containsKey(at + 1);
    }

    Collection<Entry> after(long at) {
        return retained.tailMap(at, false).values();
    }

    void emit(String kind, ObjectNode payload) {
        seq++;
        ObjectNode event =
                Nodes.object().put("seq", Nodes.decimal(seq)).put("kind", kind).set("payload", payload);
        markUsed();
        Entry entry = new Entry(event, Nodes.size(event), lastUsedAt);
        retained.put(seq, entry);
        retainedBytes += entry.bytes();
        trim();
    }

    /** Applies the replay window's bounds of size and age. */
    void trim() {
        long oldest = time.millis() - limits.get("replayMs");
        while (!retained.isEmpty()
                && (retainedBytes > limits.get("replayBytes")
                        || retained.firstEntry().getValue().at() < oldest)) {
            retainedBytes -= retained.pollFirstEntry().getValue().bytes();
        }
    }

    void evictAll() {
        retained.clear();
        retainedBytes = 0;
    }

    void sessionUpdated(StoredSession stored) {
        session = stored.json();
        emit("session.updated", session);
    }

    /** Outside a turn the history revision stays the projection's, which can be out of date. */
    void sessionChanged(StoredSession stored) {
        session = stored.json().set("historyRevision", session.path("historyRevision"));
        emit("session.updated", session);
    }

    /** Emits the execution unless the projection already has it so. */
    void executionUpdated(ObjectNode execution) {
        if (!execution.equals(executions.put(Nodes.text(execution, "executionId"), execution))) {
            emit("execution.updated", execution);
        }
    }

    void cardUpdated(StoredCard card) {
        ObjectNode summary = card.summary();
        cards.put(card.id, summary);
        emit("interaction.updated", summary);
    }

    void historyCommitted(StoredSession stored, String executionId, StoredMessage... changed) {
        String revision = Nodes.decimal(stored.revision());
        session = session.deepCopy().put("historyRevision", revision);
        ObjectNode payload = Nodes.object().put("historyRevision", revision).put("executionId", executionId);
        ArrayNode list = payload.putArray("messages");
        for (StoredMessage message : changed) {
            list.addObject().put("messageId", message.id).put("revision", Nodes.decimal(message.revision));
        }
        emit("history.committed", payload);
    }

    Checkpoint checkpoint(long expiresAt) {
        List<ObjectNode> items = new ArrayList<>();
        Map<ContentKey, Blob> refs = new HashMap<>();
        items.add(item("session", session));
        executions.values().forEach(execution -> items.add(item("execution", execution)));
        messages.values().forEach(message -> items.add(item("message", message.json())));
        messages.forEach((id, message) -> message.snapshotParts(refs)
                .forEach(part -> items.add(item("part", part).put("messageId", id))));
        cards.values().forEach(card -> items.add(item("interaction", card)));
        return new Checkpoint(cursor(seq), Nodes.text(session, "historyRevision"), items, refs, expiresAt);
    }

    private static ObjectNode item(String kind, ObjectNode value) {
        return Nodes.object().put("kind", kind).set("value", value);
    }
}
