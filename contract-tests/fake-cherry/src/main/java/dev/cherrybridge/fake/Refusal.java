package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** A JSON-RPC error on its way to the client. Inside a command it becomes a rejected receipt. */
final class Refusal extends RuntimeException {
    private static final int APPLICATION = 1000;

    private final int code;
    private final String text;
    private final @Nullable ObjectNode data;

    private Refusal(int code, String text, @Nullable ObjectNode data) {
        super(text, null, false, false);
        this.code = code;
        this.text = text;
        this.data = data;
    }

    static Refusal rpc(int code, String message) {
        return new Refusal(code, message, null);
    }

    static Refusal of(String reason, String message) {
        return of(reason, message, Nodes.object());
    }

    /** With further members of the failure object, such as {@code retryAfterMs} or {@code details}. */
    static Refusal of(String reason, String message, ObjectNode extra) {
        ObjectNode data = Nodes.object().put("reason", reason).put("message", message);
        return new Refusal(APPLICATION, message, data.setAll(extra));
    }

    static Refusal notFound(String what) {
        return of("NOT_FOUND", what + " not found");
    }

    static Refusal conflict(String message) {
        return of("CONFLICT", message);
    }

    static Refusal exhausted(String message) {
        return of("RESOURCE_EXHAUSTED", message);
    }

    static Refusal revisionExpired() {
        return of("REVISION_EXPIRED", "That revision is no longer current");
    }

    static Refusal internal() {
        return rpc(-32603, "Internal error");
    }

    /** The value, or {@code NOT_FOUND}. */
    static <T> T found(@Nullable T value, String what) {
        if (value == null) {
            throw notFound(what);
        }
        return value;
    }

    ObjectNode rpcError() {
        ObjectNode error = Nodes.object().put("code", code).put("message", text);
        return data == null ? error : error.set("data", data);
    }

    /** The failure object alone, as receipts and upload acknowledgements carry it. */
    ObjectNode failure() {
        return data != null ? data : Nodes.object().put("reason", "INTERNAL").put("message", text);
    }
}
