package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs one admitted call and answers it, in the way that a fault on it says. */
record Exchange(
        Desktop desktop,
        Call call,
        Supplier<ObjectNode> method,
        Consumer<ObjectNode> onResult,
        Consumer<Refusal> onRefusal) {
    void start() {
        Effect.OnCall fault = desktop.faultRules.takeForCall(call).orElse(null);
        if (fault == null) {
            run((params, result) -> {}).run();
        } else if (fault instanceof Effect.LoseReply) {
            run((params, result) -> {});
            call.link().abort();
        } else if (fault instanceof Effect.DropBeforeRunning) {
            call.link().abort();
        } else if (fault instanceof Effect.HoldReply held) {
            held.hold().defer(run((params, result) -> {}));
        } else if (fault instanceof Effect.HoldRequest held) {
            held.hold().defer(runLater());
        } else if (fault instanceof Effect.Delay delay) {
            desktop.owner.schedule(delay.duration(), runLater());
        } else if (fault instanceof Effect.Fail failure) {
            onRefusal.accept(failure.refusal());
        } else if (fault instanceof Effect.Rewrite rewrite) {
            run(rewrite.edit()).run();
        }
        // What remains is NeverAnswer, which keeps its slot.
    }

    /** An admitted request runs even if its connection is gone by then, but not after a restart. */
    private Runnable runLater() {
        int boot = desktop.boot();
        return () -> {
            if (desktop.boot() == boot) {
                run((params, result) -> {}).run();
            }
        };
    }

    /** Runs the method and returns the step that sends its answer. */
    private Runnable run(BiConsumer<JsonNode, ObjectNode> edit) {
        try {
            ObjectNode result = method.get().deepCopy();
            edit.accept(call.params(), result);
            return () -> onResult.accept(result);
        } catch (Refusal refusal) {
            return () -> onRefusal.accept(refusal);
        } catch (RuntimeException | AssertionError e) {
            desktop.log.internalError(e);
            return () -> onRefusal.accept(Refusal.internal());
        }
    }
}
