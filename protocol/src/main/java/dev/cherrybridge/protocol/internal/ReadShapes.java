package dev.cherrybridge.protocol.internal;

import static dev.cherrybridge.protocol.internal.Shapes.BOOLEAN;
import static dev.cherrybridge.protocol.internal.Shapes.DECIMAL;
import static dev.cherrybridge.protocol.internal.Shapes.ID;
import static dev.cherrybridge.protocol.internal.Shapes.closed;
import static dev.cherrybridge.protocol.internal.Shapes.oneOf;
import static dev.cherrybridge.protocol.internal.Shapes.open;

import dev.cherrybridge.protocol.SchemaVersion;

/** The params and results of the reads of agents, sessions, history and cards. */
public final class ReadShapes {
    public static final Shape AGENTS = AgentShapes.page(AgentShapes.AGENT);

    public static final Shape WORKSPACES_PARAMS = AgentShapes.PAGING.with("agentId", ID);
    public static final Shape WORKSPACES =
            AgentShapes.page(AgentShapes.WORKSPACE).optional("systemWorkspace", BOOLEAN);

    private static final ObjectShape SESSION_FILTERS =
            AgentShapes.PAGING.optional("agentId", ID).optional("workspaceId", ID);
    public static final Shape SESSIONS_PARAMS =
            SESSION_FILTERS.from(SchemaVersion.V0_8, SESSION_FILTERS.optional("taskId", ID));
    public static final Shape SESSIONS = AgentShapes.page(AgentShapes.SESSION);

    public static final ObjectShape SESSION_PARAMS = closed().with("sessionId", ID);
    public static final Shape SESSION = open().with("session", AgentShapes.SESSION);

    private static final ObjectShape SESSION_PAGING = AgentShapes.PAGING.with("sessionId", ID);
    private static final ObjectShape HISTORY_PAGING = SESSION_PAGING.with("historyRevision", DECIMAL);
    public static final Shape MESSAGES_PARAMS =
            HISTORY_PAGING.from(SchemaVersion.V0_7, HISTORY_PAGING.optional("partsMode", oneOf("paged")));
    public static final Shape MESSAGES = AgentShapes.page(AgentShapes.MESSAGE_OR_SUMMARY);

    public static final Shape PARTS_PARAMS =
            SESSION_PAGING.with("messageId", ID).with("messageRevision", DECIMAL);
    public static final Shape PARTS = AgentShapes.page(AgentShapes.PART);

    public static final Shape CONTENT_PARAMS = AgentShapes.SLICE_PARAMS.with("sessionId", ID);

    public static final Shape INTERACTIONS_PARAMS = SESSION_PAGING;
    public static final Shape INTERACTIONS = AgentShapes.page(AgentShapes.INTERACTION);
    public static final Shape INTERACTION_PARAMS = SESSION_PARAMS.with("interactionId", ID);
    public static final Shape INTERACTION = open().with("interaction", AgentShapes.INTERACTION);

    private ReadShapes() {}
}
