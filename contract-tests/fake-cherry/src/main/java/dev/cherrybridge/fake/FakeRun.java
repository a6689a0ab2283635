package dev.cherrybridge.fake;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A run of an agent, stepped by an {@link AgentScript} or by a test. Thread-safe. A step returns once the desktop has
 * taken it, and throws {@link IllegalStateException} if the run has ended, as it does when a client cancels it.
 */
public final class FakeRun {
    private final Owner owner;
    private final LiveRun run;
    private final boolean scripted;

    FakeRun(Owner owner, LiveRun run, boolean scripted) {
        this.owner = owner;
        this.run = run;
        this.scripted = scripted;
    }

    /** Where a run stands. */
    public enum Status {
        /** Live, also while it waits for a card. */
        RUNNING,
        /** Finished, saved or not. */
        COMPLETED,
        /** Ended by a failure. */
        FAILED,
        /** Ended by a client, or by {@link FakeRun#cancel()}. */
        CANCELLED,
        /** Cut short by a restart, or by {@link FakeRun#interrupt()}. */
        INTERRUPTED
    }

    /** A file that came with the user's message. */
    public record Attachment(String name, String mediaType, long byteLength, String sha256) {}

    /** The id in the send's receipt. */
    public String executionId() {
        return run.executionId;
    }

    /** The session it runs in. */
    public String sessionId() {
        return run.session.id;
    }

    /** The id of the assistant message it writes. */
    public String messageId() {
        return run.reply.id;
    }

    /** The command that started it; empty for a run started on the desktop. */
    public Optional<String> commandId() {
        return Optional.ofNullable(run.commandId);
    }

    /** The user's text. */
    public String text() {
        return run.text;
    }

    /** The user's files, in order. */
    public List<Attachment> attachments() {
        return run.files.stream()
                .map(file -> new Attachment(
                        file.name(),
                        file.blob().mediaType(),
                        file.blob().length(),
                        file.blob().sha256()))
                .toList();
    }

    /** The status now. */
    public Status status() {
        return owner.call(run::status);
    }

    /** Streams text, continuing the open text part if there is one. */
    public FakeRun say(String text) {
        return step(() -> run.stream("text", text));
    }

    /** Streams reasoning, continuing the open reasoning part if there is one. */
    public FakeRun think(String text) {
        return step(() -> run.stream("reasoning", text));
    }

    /** Completes the open part, so that the next text starts a new one. */
    public FakeRun endPart() {
        return step(run::completeOpenPart);
    }

    /** Replaces the whole of the open text part by {@code part.replaced}; long text goes as a streaming ref. */
    public FakeRun replaceText(String text) {
        return step(() -> run.replaceText(text));
    }

    /** Takes the open part back by {@code part.removed}. */
    public FakeRun removePart() {
        return step(run::removeOpenPart);
    }

    /** Calls a tool that needs no approval. */
    public FakeRun callTool(String toolName, String inputJson, String outputJson) {
        return step(() -> run.add(PartBody.ToolOutput.of(run.callTool(toolName, inputJson), outputJson)));
    }

    /** Calls a tool that fails. The run goes on. */
    public FakeRun failTool(String toolName, String inputJson, String message) {
        return step(() -> run.add(PartBody.ToolOutput.failure(run.callTool(toolName, inputJson), message)));
    }

    /**
     * Raises a decision card and returns at once. After an approval the execution stays {@code awaiting-approval} until
     * the next step, as it does on a desktop while the tool runs.
     */
    public FakeCard askApproval(String toolName, String inputJson) {
        return new FakeCard(owner, owner.call(() -> run.raise(toolName, inputJson, false)), scripted);
    }

    /** Raises a question card and returns at once. */
    public FakeCard ask(FakeCard.Question... questions) {
        String input = FakeCard.questionInput(questions);
        return new FakeCard(owner, owner.call(() -> run.raise(FakeCard.QUESTION_TOOL, input, true)), scripted);
    }

    /** Completes the run and saves its answer. */
    public void finish() {
        step(() -> run.end(Status.COMPLETED, null, true));
    }

    /** Completes the run with {@code durable: false}: the live message is the only copy. */
    public void finishUnsaved() {
        step(() -> run.end(Status.COMPLETED, null, false));
    }

    /** Fails the run with one of the protocol's reason codes, such as {@code rate_limit}. */
    public void fail(String reasonCode, String message) {
        step(() -> run.end(Status.FAILED, Nodes.failure(reasonCode, "provider", message), true));
    }

    /** Cancels the run as the desktop's user would. */
    public void cancel() {
        step(() -> run.end(Status.CANCELLED, null, true));
    }

    /** Ends the execution as {@code interrupted}, which the protocol defines and no known desktop sends. */
    public void interrupt() {
        step(() -> run.end(Status.INTERRUPTED, null, true));
    }

    /**
     * Waits until the run has ended: without limit in a script, otherwise for the desktop's patience. A script that
     * calls this hangs until it is cancelled.
     */
    public Status awaitEnd() {
        Supplier<Optional<Status>> ended = () -> Optional.of(run.status()).filter(status -> status != Status.RUNNING);
        return scripted ? owner.awaitForever(ended) : owner.await("the run to end", ended);
    }

    private FakeRun step(Runnable step) {
        owner.run(step);
        return this;
    }
}
