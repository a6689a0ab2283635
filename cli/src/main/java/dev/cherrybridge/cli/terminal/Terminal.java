package dev.cherrybridge.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cherrybridge.cli.CliException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;

/**
 * A command's input and output, in UTF-8 whatever the locale. Results go to stdout and all else to stderr. Everything
 * passes through {@link SafeText#block}; put a peer's name or title through {@link SafeText#line} as well. Any thread
 * may print, and one at a time may read.
 */
public final class Terminal {
    private static final int MAX_ANSWER_BYTES = 1 << 20;

    private final InputStream in;
    private final PrintStream out;
    private final PrintStream err;
    private final boolean interactive;

    /** A terminal on streams that stay the caller's. */
    public Terminal(InputStream in, OutputStream out, OutputStream err, boolean interactive) {
        this.in = in;
        this.out = new PrintStream(out, true, UTF_8);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
    }

    /** Whether a person is there to answer prompts. */
    public boolean interactive() {
        return interactive;
    }

    /** Prints a result, and ends the line. */
    public void println(String text) {
        out.print(SafeText.block(text) + "\n");
    }

    /** Prints a result as a table. */
    public void table(Table table) {
        println(table.render());
    }

    /** Prints a Jackson tree, record, map or list as JSON: indented for a person, and on one line for a program. */
    public void json(Object value) {
        println(JsonText.of(value, interactive));
    }

    /** Starts a result that arrives in pieces. */
    public TextStream stream() {
        return new TextStream(out);
    }

    /** Prints a line that is not part of the result. */
    public void progress(String text) {
        err.print(SafeText.block(text) + "\n");
    }

    /** Draws over the current line of stderr with one that is no shorter, and leaves it open. */
    public void redraw(String line) {
        err.print("\r" + SafeText.line(line));
        err.flush();
    }

    /** Prints a problem that the command goes on from. */
    public void warn(String text) {
        progress("warning: " + text);
    }

    /** Prints why the command failed. */
    public void error(String text) {
        progress("error: " + text);
    }

    /** Whether some of the result was lost, to a full disk or a closed pipe. */
    public boolean outputFailed() {
        return out.checkError();
    }

    /** Shows a question on stderr and reads one line, without its line end. Empty at the end of input. */
    public Optional<String> prompt(String question) throws IOException {
        err.print(SafeText.block(question));
        err.flush();
        // Byte by byte, so that what follows the line stays in the stream for the next reader.
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        int next = in.read();
        if (next < 0) {
            return Optional.empty();
        }
        for (; next >= 0 && next != '\n' && line.size() <= MAX_ANSWER_BYTES; next = in.read()) {
            line.write(next);
        }
        String answer = decode(line.toByteArray(), MAX_ANSWER_BYTES);
        return Optional.of(answer.endsWith("\r") ? answer.substring(0, answer.length() - 1) : answer);
    }

    /** Reads the rest of standard input, without a byte order mark. More than {@code maxBytes} is refused. */
    public String readInput(int maxBytes) throws IOException {
        return decode(in.readNBytes(Math.addExact(maxBytes, 1)), maxBytes);
    }

    private static String decode(byte[] input, int maxBytes) {
        if (input.length > maxBytes) {
            throw CliException.failed("The input is longer than " + maxBytes + " bytes.");
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(input)).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw CliException.failed("The input is not UTF-8 text. Convert it, for example with iconv.");
        }
    }
}
