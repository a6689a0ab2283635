package dev.cherrybridge.fake;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.function.BiConsumer;

/** What a fault does to a call that it matches. */
sealed interface Effect {
    /** Acts on the exchange of request and reply. */
    sealed interface OnCall extends Effect {}

    /** Acts on the receipt of a new command, so it combines with a fault on the call. */
    sealed interface OnCommand extends Effect {}

    record LoseReply() implements OnCall {}

    record DropBeforeRunning() implements OnCall {}

    record NeverAnswer() implements OnCall {}

    record HoldReply(Hold hold) implements OnCall {}

    record HoldRequest(Hold hold) implements OnCall {}

    record Delay(Duration duration) implements OnCall {}

    record Fail(Refusal refusal) implements OnCall {}

    record Rewrite(BiConsumer<JsonNode, ObjectNode> edit) implements OnCall {}

    record Accept(Hold hold) implements OnCommand {}

    record Reject(Refusal refusal) implements OnCommand {}

    record Interrupt(boolean afterRunning) implements OnCommand {}
}
