package dev.cherrybridge.mesh;

import java.util.Locale;
import java.util.regex.Pattern;

/** The two alphabets of the mesh: header tokens, and the agent names that may also be file names. */
final class Names {
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9_.:-]{1,128}");
    private static final Pattern AGENT = Pattern.compile("[A-Za-z0-9][A-Za-z0-9_.-]{0,127}");

    private Names() {}

    static boolean isToken(String text) {
        return TOKEN.matcher(text).matches();
    }

    static boolean isAgent(String text) {
        return AGENT.matcher(text).matches() && !text.contains("..");
    }

    static String lower(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The name in lower case, or an error that says what {@code setting} takes. */
    static String requireAgent(String setting, String name) {
        if (!isAgent(name)) {
            throw new IllegalArgumentException(
                    setting + " \"" + Printable.of(name) + "\" is not an agent name: use up to"
                            + " 128 letters, digits, '_', '-' and single dots, starting with a letter or digit");
        }
        return lower(name);
    }
}
