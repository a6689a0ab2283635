package dev.cherrybridge.cli.terminal;

import java.io.PrintStream;

/** Prints text as its pieces arrive, exactly as {@link SafeText#block} would print the whole. Thread-safe. */
public final class TextStream implements AutoCloseable {
    private final PrintStream out;
    private String heldBack = "";
    private boolean midLine;

    TextStream(PrintStream out) {
        this.out = out;
    }

    /** Prints the next piece at once, but for a last character whose meaning depends on the one after it. */
    public synchronized void append(String piece) {
        String text = heldBack + piece;
        int end = text.length();
        if (end > 0 && (text.endsWith("\r") || Character.isHighSurrogate(text.charAt(end - 1)))) {
            end--;
        }
        heldBack = text.substring(end);
        print(text.substring(0, end));
    }

    /** Ends the line if one is open, for example before a prompt. More may be appended afterwards. */
    public synchronized void endLine() {
        print(heldBack);
        heldBack = "";
        if (midLine) {
            print("\n");
        }
    }

    /** As {@link #endLine}. */
    @Override
    public void close() {
        endLine();
    }

    private void print(String text) {
        if (!text.isEmpty()) {
            out.print(SafeText.block(text));
            out.flush();
            midLine = !text.endsWith("\n");
        }
    }
}
