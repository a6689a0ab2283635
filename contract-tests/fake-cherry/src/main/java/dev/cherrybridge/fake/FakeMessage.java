package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message to seed history with. Its status is {@code success} unless changed. Immutable. */
public final class FakeMessage {
    private final @Nullable String id;
    private final String role;
    private final String status;
    private final List<FakePart> parts;
    private final @Nullable ObjectNode failure;

    private FakeMessage(
            @Nullable String id, String role, String status, List<FakePart> parts, @Nullable ObjectNode failure) {
        this.id = id;
        this.role = role;
        this.status = status;
        this.parts = parts;
        this.failure = failure;
    }

    private static FakeMessage of(String role, FakePart... parts) {
        return new FakeMessage(null, role, "success", List.of(parts), null);
    }

    /** A user message of one text part. */
    public static FakeMessage user(String text) {
        return user(FakePart.text(text));
    }

    /** A user message. */
    public static FakeMessage user(FakePart... parts) {
        return of("user", parts);
    }

    /** An assistant message of one text part. */
    public static FakeMessage assistant(String text) {
        return assistant(FakePart.text(text));
    }

    /** An assistant message. */
    public static FakeMessage assistant(FakePart... parts) {
        return of("assistant", parts);
    }

    /** A system message of one text part. */
    public static FakeMessage system(String text) {
        return of("system", FakePart.text(text));
    }

    /** With a chosen id in place of a random one. Its parts are {@code <id>:0}, {@code <id>:1} and so on. */
    public FakeMessage withId(String messageId) {
        return new FakeMessage(messageId, role, status, parts, failure);
    }

    /** With status {@code error}, a failure such as {@code rate_limit}, and a closing {@code data-error} part. */
    public FakeMessage failed(String reasonCode, String message) {
        return new FakeMessage(id, role, "error", parts, Nodes.failure(reasonCode, "provider", message));
    }

    /** With status {@code paused}, as a cancelled turn leaves it. */
    public FakeMessage paused() {
        return new FakeMessage(id, role, "paused", parts, null);
    }

    /** With status {@code pending}, as a desktop that quit in mid-run leaves it. */
    public FakeMessage pending() {
        return new FakeMessage(id, role, "pending", parts, null);
    }

    StoredMessage appendTo(StoredSession session, Generation generation) {
        StoredMessage message = session.append(id != null ? id : Nodes.newId(), role);
        message.write(
                status, parts.stream().flatMap(part -> part.bodies(generation)).toList(), failure);
        return message;
    }
}
