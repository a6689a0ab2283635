package dev.cherrybridge.pool.internal;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.protocol.Method;
import dev.cherrybridge.protocol.WireFormatException;
import java.util.concurrent.CompletableFuture;

/** One request on one link. Cancelling its future keeps it from being sent, if it has not been yet. */
final class Request<R> {
    /** How a request is paced. */
    enum Lane {
        /** Keeps the link alive, so it may use the reserved slots and permits. */
        CONTROL,
        SHARED,
        /** {@code agent.content.read}, which has a rate tier of its own. */
        CONTENT,
        /** A shared request that may drop the link, so nothing else is in flight beside it. */
        ALONE
    }

    final Lane lane;
    final String methodName;
    final ObjectNode params;
    final CompletableFuture<R> result = new CompletableFuture<>();
    private final Method<?, R> method;

    /** When it was queued, then when it was sent. */
    long since;

    Request(Lane lane, Method<?, R> method, ObjectNode params) {
        this.lane = lane;
        this.method = method;
        this.methodName = method.name();
        this.params = params;
    }

    void answer(JsonNode json) {
        try {
            result.complete(method.decodeResult(json));
        } catch (WireFormatException e) {
            fail(new CallException.BadReply(
                    "The desktop's answer to " + methodName + " has the wrong shape: " + e.getMessage()));
        }
    }

    void fail(CallException why) {
        result.completeExceptionally(why);
    }
}
