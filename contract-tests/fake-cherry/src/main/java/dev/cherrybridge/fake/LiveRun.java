package dev.cherrybridge.fake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One turn of an agent, from the stored user message to the idle session. */
final class LiveRun {
    final String executionId = Nodes.newId();
    final StoredSession session;
    final @Nullable String commandId;
    final String text;
    final List<PartBody.File> files;
    final StoredMessage prompt;
    final StoredMessage reply;

    private final Desktop desktop;
    private final long startedAt;
    private final Transcript transcript = new Transcript();
    private final List<StoredCard> cards = new ArrayList<>();
    private final Deque<StoredCard> approvedAndRunning = new ArrayDeque<>();
    private FakeRun.Status status = FakeRun.Status.RUNNING;

    private LiveRun(
            Desktop desktop,
            StoredSession session,
            @Nullable String commandId,
            String text,
            List<PartBody.File> files) {
        this.desktop = desktop;
        this.session = session;
        this.commandId = commandId;
        this.text = text;
        this.files = files;
        this.startedAt = desktop.time.millis();
        this.prompt = session.append(Nodes.newId(), "user");
        this.reply = session.append(Nodes.newId(), "assistant");
    }

    static LiveRun start(
            Desktop desktop,
            StoredSession session,
            @Nullable String commandId,
            String text,
            List<PartBody.File> files) {
        Journal journal = desktop.journals.open(session);
        LiveRun run = new LiveRun(desktop, session, commandId, text, files);
        List<PartBody> parts = new ArrayList<>(files);
        if (!text.isEmpty()) {
            parts.add(0, new PartBody.Prose("text", Blob.text(text), false));
        }
        run.prompt.write("success", parts, null);
        session.run = run;
        journal.historyCommitted(session, run.executionId, run.prompt, run.reply);
        journal.executionUpdated(run.execution("running").without("messageId"));
        journal.sessionUpdated(session);
        return run;
    }

    FakeRun.Status status() {
        return status;
    }

    Optional<Blob> content(ContentKey key) {
        return desktop.journals
                .existing(session.id)
                .map(journal -> journal.messages.get(reply.id))
                .flatMap(message -> message.content(key));
    }

    void stream(String kind, String piece) {
        step().stream(kind, piece);
        transcript.stream(kind, piece);
    }

    void replaceText(String whole) {
        step().replaceText(whole);
        transcript.replaceText(whole);
    }

    void removeOpenPart() {
        step().removeOpenPart();
        transcript.removeOpenPart();
    }

    void completeOpenPart() {
        step().completeOpenPart();
        transcript.completeOpenPart();
    }

    PartBody.ToolInput callTool(String toolName, String inputJson) {
        PartBody.ToolInput input = new PartBody.ToolInput(Nodes.newId(), toolName, Blob.json(inputJson), false);
        step().streamInput(input);
        transcript.add(input);
        return input;
    }

    void add(PartBody part) {
        message().add(part);
        transcript.add(part);
    }

    StoredCard raise(String toolName, String inputJson, boolean question) {
        StoredCard card =
                StoredCard.raisedBy(this, callTool(toolName, inputJson), question, !desktop.switches.cardsHidden);
        cards.add(card);
        session.cards.put(card.id, card);
        announce(card);
        announceStatus();
        return card;
    }

    /** An approved tool counts as running until the run's next step, and the execution keeps awaiting until then. */
    void answered(StoredCard card, FakeCard.Answer answer) {
        LiveMessage message = message();
        announce(card);
        if (answer.approved()) {
            approvedAndRunning.add(card);
        } else {
            transcript.completeOpenPart();
            message.add(PartBody.ToolOutput.failure(card.call, "denied"));
            announceStatus();
        }
    }

    private LiveMessage step() {
        if (status != FakeRun.Status.RUNNING) {
            throw new IllegalStateException("The run is " + status + " and takes no more steps");
        }
        while (!approvedAndRunning.isEmpty()) {
            add(PartBody.ToolOutput.of(approvedAndRunning.element().call, "{\"ok\":true}"));
            approvedAndRunning.remove();
            announceStatus();
        }
        return message();
    }

    /** The live message of the current epoch, which starts empty when the epoch changed in mid-run. */
    private LiveMessage message() {
        LiveMessage message = journal().messages.get(reply.id);
        if (message == null) {
            message = LiveMessage.create(journal(), reply.id, executionId);
            announceStatus();
        }
        return message;
    }

    private Journal journal() {
        return desktop.journals.open(session);
    }

    private void announce(StoredCard card) {
        if (card.pushed) {
            journal().cardUpdated(card);
        }
    }

    private void announceStatus() {
        boolean awaiting =
                cards.stream().anyMatch(card -> card.pushed && (card.isPending() || approvedAndRunning.contains(card)));
        journal().executionUpdated(execution(awaiting ? "awaiting-approval" : "running"));
    }

    private ObjectNode execution(String wireStatus) {
        return Nodes.object()
                .put("executionId", executionId)
                .put("status", wireStatus)
                .put("durable", false)
                .put("messageId", reply.id);
    }

    /** Ends the run; {@code failure} goes with {@code FAILED} alone. */
    void end(FakeRun.Status outcome, @Nullable ObjectNode failure, boolean saved) {
        LiveMessage message = step();
        Journal journal = journal();
        boolean completed = outcome == FakeRun.Status.COMPLETED;
        if (completed) {
            message.completeOpenPart();
        }
        String messageStatus = completed ? "success" : failure != null ? "error" : "paused";
        List<PartBody> parts = transcript.finish();
        ObjectNode accounting = completed ? accounting(parts) : Nodes.object();
        ObjectNode members = accounting.deepCopy().put("status", messageStatus);
        ObjectNode execution = execution(outcome.name().toLowerCase(Locale.ROOT));
        if (failure != null) {
            members.set("failure", failure);
            execution.set("failure", failure);
            execution.set(
                    "error",
                    Refusal.of("INTERNAL", Nodes.text(failure, "message")).failure());
        }
        message.settle(members);
        if (saved) {
            reply.write(messageStatus, parts, failure);
            reply.account(accounting);
            reply.revision = session.touch();
            String revision = Nodes.decimal(reply.revision);
            execution
                    .put("durable", true)
                    .putObject("history")
                    .put("historyRevision", revision)
                    .put("messageRevision", revision);
            journal.executionUpdated(execution);
            journal.historyCommitted(session, executionId, reply);
        } else {
            journal.executionUpdated(execution.set(
                    "persistenceFailure", Nodes.failure("internal", "host", "The answer could not be saved")));
        }
        expireCards().forEach(this::announce);
        if (saved) {
            message.remove();
        }
        status = outcome;
        session.run = null;
        journal.sessionUpdated(session);
    }

    /** The desktop quit: nothing is saved and nobody is told. */
    void abandon() {
        expireCards();
        status = FakeRun.Status.INTERRUPTED;
        session.run = null;
    }

    private List<StoredCard> expireCards() {
        List<StoredCard> pending = cards.stream().filter(StoredCard::isPending).toList();
        pending.forEach(StoredCard::expire);
        return pending;
    }

    /** A scripted model counts a byte as a token. The cost is there because usage can hold fractions. */
    private ObjectNode accounting(List<PartBody> parts) {
        long input = text.getBytes(UTF_8).length;
        long output = parts.stream().mapToLong(part -> part.blob().length()).sum();
        ObjectNode members = Nodes.object("model", Catalog.model());
        members.putObject("usage")
                .put("inputTokens", input)
                .put("outputTokens", output)
                .put("totalTokens", input + output)
                .put("durationMs", Math.max(0, desktop.time.millis() - startedAt))
                .putArray("costs")
                .addObject()
                .put("currency", "USD")
                .put("amount", 0.0125)
                .put("providerReportedRequestCount", 0)
                .put("computedRequestCount", 1);
        return members;
    }
}
