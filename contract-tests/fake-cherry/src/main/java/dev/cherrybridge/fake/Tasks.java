package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The seeded tasks and their read-only methods. Nothing here ever runs one. */
final class Tasks {
    private static final long NEXT_RUN_MILLIS = Duration.ofHours(1).toMillis();

    private final Map<String, Task> byId = new LinkedHashMap<>();
    private final Paging paging;
    private final Catalog catalog;
    private final Switches switches;

    private record Task(String id, String agentId, String name, FakeTask plan, long createdAt, List<TaskRun> runs) {
        String status() {
            return plan.status.name().toLowerCase(Locale.ROOT);
        }

        String promptId() {
            return id + ":prompt";
        }

        ObjectNode json() {
            long nextRunAt = plan.trigger
                    .path("at")
                    .asLong(createdAt + plan.trigger.path("ms").asLong(NEXT_RUN_MILLIS));
            return Nodes.object("trigger", plan.trigger)
                    .put("taskId", id)
                    .put("agentId", agentId)
                    .put("name", name)
                    .put("status", status())
                    .put("nextRunAt", plan.status == FakeTask.Status.ACTIVE ? Nodes.time(nextRunAt) : null)
                    .put("createdAt", Nodes.time(createdAt))
                    .put("updatedAt", Nodes.time(createdAt));
        }
    }

    private record TaskRun(
            String id,
            String taskId,
            FakeTask.RunStatus status,
            @Nullable String sessionId,
            long at) {}

    Tasks(Generation generation, Catalog catalog, Switches switches) {
        this.paging = new Paging(generation);
        this.catalog = catalog;
        this.switches = switches;
    }

    void add(String taskId, String agentId, String name, FakeTask plan, long now) {
        byId.put(taskId, new Task(taskId, agentId, name, plan, now, new ArrayList<>()));
    }

    String addRun(String taskId, FakeTask.RunStatus status, @Nullable String sessionId, long now) {
        TaskRun run = new TaskRun(Nodes.newId(), taskId, status, sessionId, now);
        Catalog.known(byId, taskId, "task").runs().add(0, run);
        return run.id();
    }

    boolean ranIn(String taskId, String sessionId) {
        Task task = byId.get(taskId);
        return task != null && task.runs().stream().anyMatch(run -> sessionId.equals(run.sessionId()));
    }

    ObjectNode list(Call call) {
        List<String> statuses = Nodes.elements(call.params().path("statuses"))
                .map(JsonNode::asText)
                .distinct()
                .sorted()
                .toList();
        List<Task> rows = new ArrayList<>(byId.values());
        rows.removeIf(task ->
                !call.admits("agentId", task.agentId()) || !(statuses.isEmpty() || statuses.contains(task.status())));
        Collections.reverse(rows);
        return paging.byBoundOffset(call.params(), call.method() + statuses + call.text("agentId"), rows, Task::json);
    }

    ObjectNode get(Call call) {
        Task task = requested(call);
        ObjectNode json = task.json().put("timeoutMinutes", 0);
        json.set("prompt", task.plan().prompt.content(task.promptId(), task.createdAt()));
        json.putObject("workspace").put("kind", "system");
        json.putObject("reuse").put("kind", "fresh");
        return Nodes.object("task", json);
    }

    ObjectNode runs(Call call) {
        Task task = requested(call);
        return paging.byBoundOffset(call.params(), call.method() + task.id(), task.runs(), this::json);
    }

    ObjectNode run(Call call) {
        return requested(call).runs().stream()
                .filter(run -> run.id().equals(call.text("runId")))
                .findFirst()
                .map(run -> Nodes.object("run", json(run)))
                .orElseThrow(() -> Refusal.notFound("Run"));
    }

    ObjectNode content(Call call) {
        Task task = requested(call);
        if (!call.text("contentId").equals(task.promptId()) || call.decimal("revision") != task.createdAt()) {
            throw Refusal.revisionExpired();
        }
        return task.plan().prompt.slice(call.params(), switches.corrupts(task.promptId()));
    }

    private Task requested(Call call) {
        return Refusal.found(byId.get(call.text("taskId")), "Task");
    }

    private ObjectNode json(TaskRun run) {
        String at = Nodes.time(run.at());
        ObjectNode json = Nodes.object("resultLocation", location(run.sessionId()))
                .put("runId", run.id())
                .put("taskId", run.taskId())
                .put("status", run.status().name().toLowerCase(Locale.ROOT))
                .put("createdAt", at)
                .put("scheduledAt", at)
                .put("startedAt", run.status() == FakeTask.RunStatus.QUEUED ? null : at)
                .putNull("summary");
        return switch (run.status()) {
            case QUEUED, RUNNING -> json.put("cancelRequested", false);
            case COMPLETED -> json.put("finishedAt", at).put("outcome", "executed");
            case CANCELLED -> json.put("finishedAt", at);
            case FAILED ->
                json.put("finishedAt", at)
                        .set(
                                "failure",
                                Nodes.failure("provider_unavailable", "provider", "The provider did not answer"));
        };
    }

    private ObjectNode location(@Nullable String sessionId) {
        if (sessionId == null) {
            return Nodes.object().put("kind", "none");
        }
        return catalog.sessions.containsKey(sessionId)
                ? Nodes.object().put("kind", "session").put("sessionId", sessionId)
                : Nodes.object().put("kind", "unavailable");
    }
}
