package dev.cherrybridge.fake;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A part of a seeded message. Text above 4,096 UTF-16 units is served by ref, as on a desktop. Immutable. */
public final class FakePart {
    private final List<PartBody> bodies;

    private FakePart(PartBody... bodies) {
        this.bodies = List.of(bodies);
    }

    /** Plain text. */
    public static FakePart text(String text) {
        return new FakePart(new PartBody.Prose("text", Blob.text(text), false));
    }

    /** The model's reasoning. */
    public static FakePart reasoning(String text) {
        return new FakePart(new PartBody.Prose("reasoning", Blob.text(text), false));
    }

    /** A tool call, which is two parts on the wire: its input and its output. */
    public static FakePart toolCall(String toolName, String inputJson, String outputJson) {
        PartBody.ToolInput input = input(toolName, inputJson);
        return new FakePart(input, PartBody.ToolOutput.of(input, outputJson));
    }

    /** A tool call whose output is {@code failed}. */
    public static FakePart failedToolCall(String toolName, String inputJson, String message) {
        PartBody.ToolInput input = input(toolName, inputJson);
        return new FakePart(input, PartBody.ToolOutput.failure(input, message));
    }

    private static PartBody.ToolInput input(String toolName, String inputJson) {
        return new PartBody.ToolInput(Nodes.newId(), toolName, Blob.json(inputJson), false);
    }

    /** An uploaded file, whose bytes are copied. A desktop without uploads shows it as an {@link #attachment}. */
    public static FakePart file(String name, String mediaType, byte[] bytes) {
        return new FakePart(new PartBody.File(name, Blob.binary(bytes.clone(), mediaType)));
    }

    /** An attachment made on the desktop: a {@code data} part named {@code file}, with no bytes behind it. */
    public static FakePart attachment(String mediaType, @Nullable String filename) {
        return new FakePart(PartBody.Data.attachment(mediaType, filename));
    }

    /** Any other {@code data} part. */
    public static FakePart data(String name, String json) {
        return new FakePart(new PartBody.Data(name, Blob.json(json)));
    }

    Stream<PartBody> bodies(Generation generation) {
        return bodies.stream()
                .map(body -> body instanceof PartBody.File file && !generation.hasUploads()
                        ? PartBody.Data.attachment(file.blob().mediaType(), file.name())
                        : body);
    }
}
