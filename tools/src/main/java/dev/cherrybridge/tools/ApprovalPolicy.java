package dev.cherrybridge.tools;

import dev.cherrybridge.tools.client.CardDetails;
import java.util.Optional;

/**
 * Decides whether a tool call may approve a card. Denials and answers to questions are never held, and neither is the
 * typed client, which is the embedding program's own voice. It runs on the call's thread, and must be thread-safe.
 */
@FunctionalInterface
public interface ApprovalPolicy {
    /** What becomes of an approval. */
    enum Verdict {
        /** It goes to the desktop. */
        ALLOWED,
        /** The owner lets no model approve. */
        FORBIDDEN,
        /** A person was asked, and did not confirm. */
        DECLINED,
        /** A person must confirm, but there is nobody to ask, no whole input to show them, or nothing to approve. */
        UNCONFIRMABLE
    }

    /** The verdict on one approval, before the desktop hears of it. */
    Verdict review(ApprovalRequest request, ToolContext context) throws InterruptedException;

    /** Lets every approval through, leaving the matter to the host's own approval of tool calls. */
    static ApprovalPolicy allow() {
        return (request, context) -> Verdict.ALLOWED;
    }

    /** Lets no approval through. */
    static ApprovalPolicy deny() {
        return (request, context) -> Verdict.FORBIDDEN;
    }

    /** Asks through the call's own host, as by MCP elicitation. See {@link ToolContext#withConfirmer}. */
    static ApprovalPolicy ask() {
        return (request, context) -> {
            Optional<Confirmer> person = context.confirmer();
            return person.isPresent() ? ask(person.get()).review(request, context) : Verdict.UNCONFIRMABLE;
        };
    }

    /** Asks through {@code person}, whoever makes the call. A card that cannot be shown whole is not put to them. */
    static ApprovalPolicy ask(Confirmer person) {
        return (request, context) -> {
            CardDetails card = request.card();
            if (card.inputUnavailable() != null || card.inputTruncated() || !card.canBeApproved()) {
                return Verdict.UNCONFIRMABLE;
            }
            return person.confirm(request) ? Verdict.ALLOWED : Verdict.DECLINED;
        };
    }
}
