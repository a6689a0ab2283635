package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message in history. */
final class StoredMessage {
    final String id;
    final long createdAt;
    final Map<String, PartBody> parts = new LinkedHashMap<>();
    long revision;

    private final String role;
    private String status = "pending";
    private @Nullable ObjectNode failure;
    private ObjectNode accounting = Nodes.object();

    StoredMessage(String id, String role, long createdAt) {
        this.id = id;
        this.role = role;
        this.createdAt = createdAt;
        this.revision = createdAt;
    }

    void write(String newStatus, List<PartBody> bodies, @Nullable ObjectNode newFailure) {
        status = newStatus;
        failure = newFailure;
        parts.clear();
        Map<String, Integer> indexOfCall = new HashMap<>();
        int next = 0;
        for (PartBody body : bodies) {
            if (body instanceof PartBody.ToolInput input) {
                indexOfCall.put(input.toolCallId(), next);
                parts.put(id + ":" + next++ + ":in", body);
            } else if (body instanceof PartBody.ToolOutput output) {
                parts.put(id + ":" + indexOfCall.get(output.toolCallId()) + ":out", body);
            } else {
                parts.put(id + ":" + next++, body);
            }
        }
        if (newFailure != null) {
            parts.put(id + ":" + next, PartBody.Data.error(newFailure));
        }
    }

    /** Sets the members {@code model} and {@code usage}. */
    void account(ObjectNode members) {
        accounting = members;
    }

    ObjectNode json(boolean summary) {
        ObjectNode json = Nodes.object()
                .put("messageId", id)
                .put("revision", Nodes.decimal(revision))
                .put("role", role)
                .put("status", status);
        if (summary) {
            json.put("partsMode", "paged");
        } else {
            ArrayNode partIds = json.putArray("partIds");
            parts.keySet().forEach(partIds::add);
        }
        if (failure != null) {
            json.set("failure", failure);
        }
        return json.setAll(accounting);
    }
}
