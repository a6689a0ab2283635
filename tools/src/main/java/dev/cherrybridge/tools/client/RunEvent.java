package dev.cherrybridge.tools.client;

/**
 * An item of a run's stream, which ends with {@link Ended} or {@link NotStarted} unless it fails. Immutable. Later
 * releases add cases.
 *
 * <p>Append each {@link Text}, and start over at a {@link Rewritten}: once the run has ended, that is its whole answer,
 * unless {@link WaitAnswer#isTextIncomplete()} says otherwise.
 */
public interface RunEvent {
    /** The desktop took the message. With these ids a caller can follow the run again, or cancel it. */
    record Started(String executionId, String commandId) implements RunEvent {}

    /** The desktop started no run; the receipt says why, as for a busy session. */
    record NotStarted(CommandResult command) implements RunEvent {}

    /** The next piece of the answer. */
    record Text(String text) implements RunEvent {
        @Override
        public String toString() {
            return "Text[" + text.length() + " characters]";
        }
    }

    /** The whole answer, in place of all earlier text: the agent took some back, or a lost link left a gap. */
    record Rewritten(String text) implements RunEvent {
        @Override
        public String toString() {
            return "Rewritten[" + text.length() + " characters]";
        }
    }

    /** The run waits for a response to this card. The stream goes on once anyone has given one. */
    record CardRaised(CardDetails card) implements RunEvent {}

    /** The run ended, was lost, or outlasted the timeout; the status says which. It has no history. */
    record Ended(WaitAnswer answer) implements RunEvent {}
}
