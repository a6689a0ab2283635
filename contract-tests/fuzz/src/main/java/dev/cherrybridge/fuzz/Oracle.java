package dev.cherrybridge.fuzz;

/** What a target checks beyond the rule that only the documented exception escapes. */
public final class Oracle {
    private static final int LONGEST_MESSAGE = 1_000;

    private Oracle() {}

    public static void check(boolean holds, String rule) {
        if (!holds) {
            throw new AssertionError("Broken: " + rule);
        }
    }

    /** A refusal reaches logs and terminals, so the input must not shape its message. */
    public static void checkMessage(Exception refusal) {
        String message = refusal.getMessage();
        if (message == null || message.length() > LONGEST_MESSAGE || !message.matches("[ -~]+")) {
            throw new AssertionError("Broken: a refusal is one short line of printable ASCII", refusal);
        }
    }
}
