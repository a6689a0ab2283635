package dev.cherrybridge.mesh;

import java.util.regex.Pattern;

/** Makes a stranger's text safe to quote in an error. */
final class Printable {
    private static final int MAX_CODE_POINTS = 300;
    private static final Pattern CONTROLS = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Printable() {}

    static String of(String text) {
        String head = text.codePointCount(0, text.length()) <= MAX_CODE_POINTS
                ? text
                : text.substring(0, text.offsetByCodePoints(0, MAX_CODE_POINTS)) + "...";
        return CONTROLS.matcher(head).replaceAll(" ");
    }
}
