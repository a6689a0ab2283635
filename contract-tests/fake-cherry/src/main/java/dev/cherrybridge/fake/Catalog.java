package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.InstantSource;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The agents, workspaces and sessions of a desktop. They survive a restart. */
final class Catalog {
    final Map<String, Agent> agents = new LinkedHashMap<>();
    final Map<String, String> workspaceNames = new LinkedHashMap<>();
    final Map<String, StoredSession> sessions = new LinkedHashMap<>();
    boolean offersSystemWorkspace = true;

    private final InstantSource time;
    private long nextOrder;

    Catalog(InstantSource time) {
        this.time = time;
    }

    static ObjectNode model() {
        return Nodes.object()
                .put("modelId", "scripted")
                .put("providerId", "fake")
                .put("name", "Scripted model");
    }

    StoredSession create(String sessionId, String agentId, String workspaceId, String title) {
        StoredSession session = new StoredSession(sessionId, agentId, workspaceId, title, nextOrder++, time);
        sessions.put(sessionId, session);
        return session;
    }

    boolean hasWorkspace(String workspaceId) {
        return workspaceNames.containsKey(workspaceId)
                || (offersSystemWorkspace && workspaceId.equals(StoredSession.SYSTEM_WORKSPACE));
    }

    /** The session that a request names. */
    StoredSession requested(JsonNode params) {
        return Refusal.found(sessions.get(Nodes.text(params, "sessionId")), "Session");
    }

    /** The session that a test names. */
    StoredSession session(String sessionId) {
        return known(sessions, sessionId, "session");
    }

    Agent agent(String agentId) {
        return known(agents, agentId, "agent");
    }

    static <T> T known(Map<String, T> table, String id, String kind) {
        T value = table.get(id);
        if (value == null) {
            throw new IllegalArgumentException("The fake desktop has no " + kind + " " + id + "; it has "
                    + table.keySet().stream().limit(20).toList());
        }
        return value;
    }

    record Agent(String id, String name, @Nullable String emoji, boolean hasModel) {
        ObjectNode json() {
            ObjectNode json = Nodes.object().put("agentId", id).put("name", name);
            if (emoji != null) {
                json.put("emoji", emoji);
            }
            return hasModel ? json.set("model", model()) : json.putNull("model");
        }
    }
}
