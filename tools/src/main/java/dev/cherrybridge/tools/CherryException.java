package dev.cherrybridge.tools;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cherrybridge.pool.DeviceStoreException;
import java.util.Optional;
import java.util.function.Consumer;

/** A refused or failed call. The message names the cause and the remedy, and holds no secret or message text. */
public final class CherryException extends RuntimeException {
    private final ErrorCode code;
    private final ObjectNode details;

    /** An error with no further details. */
    public CherryException(ErrorCode code, String message) {
        this(code, message, details -> {});
    }

    /** An error whose further keys {@code details} puts into the given object. */
    public CherryException(ErrorCode code, String message, Consumer<ObjectNode> details) {
        super(message);
        this.code = code;
        this.details = JsonNodeFactory.instance.objectNode();
        details.accept(this.details);
    }

    /** The error for a device archive or an identity that cannot be used. */
    public static CherryException of(DeviceStoreException broken) {
        String message = String.valueOf(broken.getMessage());
        if (!(broken instanceof DeviceStoreException.Quarantined quarantined)) {
            return new CherryException(ErrorCode.STORAGE_FAILED, message);
        }
        return new CherryException(ErrorCode.ARCHIVE_QUARANTINED, message, json -> {
            json.put("guidance", message).put("archive", quarantined.archive().toString());
            quarantined.preservedAs().ifPresent(copy -> json.put("preservedAs", copy.toString()));
        });
    }

    /** The kind of error. */
    public ErrorCode code() {
        return code;
    }

    /** The id to retry a command with, when it may have reached the desktop. Such a retry cannot run it twice. */
    public Optional<String> commandId() {
        return Optional.ofNullable(details.path("commandId").textValue());
    }

    /** The cause within the code, if there is one, such as a desktop's {@code NOT_FOUND} or {@code RATE_LIMITED}. */
    public Optional<String> reason() {
        return Optional.ofNullable(details.path("reason").textValue());
    }

    /** A fresh {@code {error, message, …}}, as a tool returns it. */
    public ObjectNode toJson() {
        ObjectNode json = details.objectNode().put("error", code.text()).put("message", getMessage());
        return json.setAll(details.deepCopy());
    }
}
