package dev.cherrybridge.tools.client;

import dev.cherrybridge.protocol.agent.Card;
import dev.cherrybridge.protocol.agent.Question;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A card with what it asks about, so that nobody approves what they cannot see. Immutable.
 *
 * @param card its id, kind and status
 * @param input the tool's verified input as JSON text, cut at 32,768 characters; empty if it is unavailable
 * @param inputTruncated whether it was cut
 * @param inputUnavailable why the input is not here, or null if it is
 * @param questions those of a question card, whose full texts are the keys of an answer
 */
public record CardDetails(
        Card card,
        String input,
        boolean inputTruncated,
        @Nullable String inputUnavailable,
        List<Question> questions) {
    /** Copies the list. */
    public CardDetails {
        questions = List.copyOf(questions);
    }

    /** Whether an approval could settle it. A desktop rejects that of a question, or of a card that is settled. */
    public boolean canBeApproved() {
        return card.kind() != Card.Kind.QUESTION
                && (card.status() == Card.Status.PENDING || card.status() == Card.Status.UNKNOWN);
    }

    @Override
    public String toString() {
        return "CardDetails[" + card + "]";
    }
}
