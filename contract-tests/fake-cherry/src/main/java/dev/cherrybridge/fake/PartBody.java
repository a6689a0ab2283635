package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import org.jspecify.annotations.Nullable;

/** What a part holds, without the id and revision, which differ between the live message and history. */
sealed interface PartBody {
    Blob blob();

    /** Adds the members of this kind to a part's JSON. */
    ObjectNode describe(ObjectNode part, String partId, long revision);

    default ObjectNode json(String partId, long revision) {
        return describe(
                Nodes.object().put("partId", partId).put("revision", Nodes.decimal(revision)), partId, revision);
    }

    /** A {@code text} or {@code reasoning} part. */
    record Prose(String kind, Blob blob, boolean streaming) implements PartBody {
        @Override
        public ObjectNode describe(ObjectNode part, String partId, long revision) {
            return part.put("kind", kind)
                    .put("state", streaming ? "streaming" : "completed")
                    .set("content", blob.content(partId, revision));
        }
    }

    record ToolInput(String toolCallId, String toolName, Blob blob, boolean streaming) implements PartBody {
        @Override
        public ObjectNode describe(ObjectNode part, String partId, long revision) {
            return part.put("kind", "tool-input")
                    .put("toolCallId", toolCallId)
                    .put("toolName", toolName)
                    .put("state", streaming ? "streaming" : "completed")
                    .set("content", blob.content(partId, revision));
        }
    }

    record ToolOutput(String toolCallId, String toolName, Blob blob, boolean failed) implements PartBody {
        static ToolOutput of(ToolInput call, String outputJson) {
            return new ToolOutput(call.toolCallId(), call.toolName(), Blob.json(outputJson), false);
        }

        static ToolOutput failure(ToolInput call, String message) {
            return new ToolOutput(
                    call.toolCallId(), call.toolName(), Blob.json(new TextNode(message).toString()), true);
        }

        @Override
        public ObjectNode describe(ObjectNode part, String partId, long revision) {
            return part.put("kind", "tool-output")
                    .put("toolCallId", toolCallId)
                    .put("toolName", toolName)
                    .put("state", failed ? "failed" : "completed")
                    .set("content", blob.content(partId, revision));
        }
    }

    record File(String name, Blob blob) implements PartBody {
        @Override
        public ObjectNode describe(ObjectNode part, String partId, long revision) {
            return part.put("kind", "file").put("name", name).set("ref", blob.ref(partId, revision));
        }
    }

    record Data(String name, Blob blob) implements PartBody {
        static Data attachment(String mediaType, @Nullable String filename) {
            return new Data(
                    "file",
                    Blob.json(Nodes.object()
                            .put("mediaType", mediaType)
                            .put("filename", filename)
                            .toString()));
        }

        static Data error(ObjectNode failure) {
            ObjectNode data = Nodes.object()
                    .put("message", Nodes.text(failure, "message"))
                    .set("executionFailure", failure);
            return new Data("data-error", Blob.json(Nodes.object("data", data).toString()));
        }

        @Override
        public ObjectNode describe(ObjectNode part, String partId, long revision) {
            return part.put("kind", "data").put("name", name).set("content", blob.content(partId, revision));
        }
    }
}
