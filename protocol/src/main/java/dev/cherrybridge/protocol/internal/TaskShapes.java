package dev.cherrybridge.protocol.internal;

import static dev.cherrybridge.protocol.internal.Shapes.BOOLEAN;
import static dev.cherrybridge.protocol.internal.Shapes.ID;
import static dev.cherrybridge.protocol.internal.Shapes.NULL;
import static dev.cherrybridge.protocol.internal.Shapes.TIME;
import static dev.cherrybridge.protocol.internal.Shapes.array;
import static dev.cherrybridge.protocol.internal.Shapes.closed;
import static dev.cherrybridge.protocol.internal.Shapes.integer;
import static dev.cherrybridge.protocol.internal.Shapes.nullable;
import static dev.cherrybridge.protocol.internal.Shapes.number;
import static dev.cherrybridge.protocol.internal.Shapes.oneOf;
import static dev.cherrybridge.protocol.internal.Shapes.open;
import static dev.cherrybridge.protocol.internal.Shapes.text;
import static dev.cherrybridge.protocol.internal.Shapes.union;

import dev.cherrybridge.protocol.tasks.Task;

/** The schemas of scheduled tasks and their runs. */
public final class TaskShapes {
    private static final Shape STATUS = oneOf(Task.Status.values());
    private static final Shape TRIGGER = union("kind")
            .when(
                    "cron",
                    open().with("expr", text(1, 4096))
                            .optional("timezone", text(256))
                            .optional("limit", integer(1)))
            .when("interval", open().with("ms", integer(1)).optional("anchor", oneOf("createdAt", "lastRun")))
            .when("once", open().with("at", integer(0)));
    private static final ObjectShape TASK = open().with("taskId", ID)
            .with("agentId", ID)
            .with("name", AgentShapes.NAME)
            .with("status", STATUS)
            .with("trigger", TRIGGER)
            .with("nextRunAt", nullable(TIME))
            .with("createdAt", TIME)
            .with("updatedAt", TIME);
    private static final Shape RUN = run();

    public static final Shape LIST_PARAMS =
            AgentShapes.PAGING.optional("agentId", ID).optional("statuses", array(STATUS, 1, 4));
    public static final Shape LIST = AgentShapes.page(TASK);

    public static final ObjectShape GET_PARAMS = closed().with("taskId", ID);
    public static final Shape GET = open().with(
                    "task",
                    TASK.with("prompt", AgentShapes.content(4096))
                            .with("timeoutMinutes", number())
                            .with("workspace", AgentShapes.WORKSPACE_CHOICE)
                            .with(
                                    "reuse",
                                    union("kind")
                                            .when("fresh", open())
                                            .when("reuse", open().with("sessionId", nullable(ID)))));

    public static final Shape RUNS_PARAMS = AgentShapes.PAGING.with("taskId", ID);
    public static final Shape RUNS = AgentShapes.page(RUN);
    public static final Shape GET_RUN_PARAMS = GET_PARAMS.with("runId", ID);
    public static final Shape GET_RUN = open().with("run", RUN);

    public static final Shape CONTENT_PARAMS = AgentShapes.SLICE_PARAMS.with("taskId", ID);

    private TaskShapes() {}

    private static Shape run() {
        ObjectShape any = open().with("runId", ID)
                .with("taskId", ID)
                .with("createdAt", TIME)
                .with("scheduledAt", TIME)
                .with("summary", nullable(text(200)))
                .with(
                        "resultLocation",
                        union("kind")
                                .when("none", open())
                                .when("unavailable", open())
                                .when("session", open().with("sessionId", ID)))
                .with("startedAt", nullable(TIME));
        ObjectShape live = any.with("cancelRequested", BOOLEAN);
        ObjectShape ended = any.with("finishedAt", nullable(TIME));
        return union("status")
                .when("queued", live.with("startedAt", NULL))
                .when("running", live)
                .when("completed", ended.with("outcome", oneOf("executed", "skipped", "unknown")))
                .when("failed", ended.with("failure", AgentShapes.FAILURE))
                .when("cancelled", ended)
                .otherwise(any);
    }
}
