package dev.cherrybridge.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.cherrybridge.pool.PairingListener;
import dev.cherrybridge.pool.PairingOutcome;
import dev.cherrybridge.pool.PairingStage;
import java.util.Locale;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Turns the course of each pairing into {@code pairing-progress} frames. */
final class PairingFrames implements PairingListener {
    private final Consumer<Frame> send;

    PairingFrames(Consumer<Frame> send) {
        this.send = send;
    }

    @Override
    public void onStage(String runId, PairingStage stage) {
        send.accept(new Frame(stage.name().toLowerCase(Locale.ROOT), null, runId));
    }

    @Override
    public void onVerificationCode(String runId, String code) {
        send.accept(new Frame("verification-code", code, runId));
    }

    @Override
    public void onOutcome(String runId, PairingOutcome outcome) {
        send.accept(
                outcome instanceof PairingOutcome.Failed failed
                        ? new Frame(failed.reason().text(), failed.message(), runId)
                        : new Frame("approved", null, runId));
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Frame(String stage, @Nullable String detail, String claimId) {
        /** Leaves out the detail, which may be the verification code. */
        @Override
        public String toString() {
            return stage + " of " + claimId;
        }
    }
}
