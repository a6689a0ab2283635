package dev.cherrybridge.pool;

/** Follows pairings. Calls come one at a time and in order, never on an I/O thread; they should be brief. */
public interface PairingListener {
    /** The pairing has reached {@code stage}. */
    default void onStage(String runId, PairingStage stage) {}

    /** The six digits to show, just before {@link PairingStage#WAITING}. Never log them. */
    default void onVerificationCode(String runId, String code) {}

    /** The last call for this run. */
    default void onOutcome(String runId, PairingOutcome outcome) {}
}
