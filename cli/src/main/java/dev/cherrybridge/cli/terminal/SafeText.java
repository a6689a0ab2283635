package dev.cherrybridge.cli.terminal;

import java.util.HexFormat;

/**
 * Makes text inert on a terminal. Control characters and bidirectional overrides become visible JSON escapes rather
 * than vanishing, so that a person sees all that they approve, and JSON keeps its meaning.
 */
public final class SafeText {
    private SafeText() {}

    /** For running text: line ends and tabs stay. */
    public static String block(String text) {
        StringBuilder safe = new StringBuilder(text.length());
        String unixText = text.replace("\r\n", "\n");
        for (int i = 0; i < unixText.length(); ) {
            int codePoint = unixText.codePointAt(i);
            if (isInert(codePoint)) {
                safe.appendCodePoint(codePoint);
            } else {
                safe.append('\\').append('u').append(HexFormat.of().toHexDigits((char) codePoint));
            }
            i += Character.charCount(codePoint);
        }
        return safe.toString();
    }

    /** For a name or title within a line, which must not pass itself off as a further line. */
    public static String line(String text) {
        return block(text).replace('\n', ' ').replace('\t', ' ');
    }

    private static boolean isInert(int codePoint) {
        return switch (Character.getType(codePoint)) {
            case Character.CONTROL -> codePoint == '\n' || codePoint == '\t';
            case Character.SURROGATE, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR -> false;
            default -> !isBidiOverride(codePoint);
        };
    }

    private static boolean isBidiOverride(int codePoint) {
        return (codePoint >= 0x202A && codePoint <= 0x202E) || (codePoint >= 0x2066 && codePoint <= 0x2069);
    }
}
