package dev.cherrybridge.tools;

/** News from a call that is still running. Later releases add cases. */
public interface Progress {
    /** The next piece of an agent's reply. The result's {@code text} is the authority: a lost link can leave gaps. */
    record Text(String text) implements Progress {
        @Override
        public String toString() {
            return "Text[" + text.length() + " characters]";
        }
    }

    /** The six digits that the user must compare with the desktop's before approving a pairing. */
    record VerificationCode(String code) implements Progress {
        @Override
        public String toString() {
            return "VerificationCode[hidden]";
        }
    }

    /** How much of an attachment the desktop holds. It never falls, and is told at most once for each percent. */
    record Upload(String filename, long storedBytes, long byteLength) implements Progress {}

    /** The desktop took the message and started a run. With these ids a caller can wait for it again, or cancel it. */
    record RunStarted(String sessionId, String executionId, String commandId) implements Progress {}
}
