package dev.cherrybridge.mesh;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an envelope's header in one pass. The body is never searched. */
final class EnvelopeParser {
    private static final String MARKER = "[mesh]";
    private static final Set<String> KNOWN =
            Set.of("v", "from", "to", "id", "session", "from_session", "action", "reply", "ref");
    private static final List<String> REQUIRED = List.of("from", "to", "id");
    private static final Pattern FIELD = Pattern.compile("\\[([A-Za-z0-9_]++):([^\\]]*+)\\]");
    private static final Pattern GAP = Pattern.compile("[ \\t]*+(?:\\r?\\n)?");

    /** Not an envelope, or one with bad header {@link #fields}. */
    static final class Malformed extends IllegalArgumentException {
        final List<String> fields;

        Malformed(Collection<String> fields) {
            super(fields.isEmpty() ? "not a mesh envelope" : "missing, repeated or invalid in the header: " + fields);
            this.fields = List.copyOf(fields);
        }
    }

    private EnvelopeParser() {}

    static boolean startsLikeEnvelope(String text) {
        return text.stripLeading().startsWith(MARKER);
    }

    static Envelope parse(String padded) {
        String text = padded.stripLeading();
        if (!text.startsWith(MARKER)) {
            throw new Malformed(List.of());
        }
        Map<String, String> header = new HashMap<>();
        Set<String> bad = new LinkedHashSet<>();
        int end = MARKER.length();
        Matcher field = FIELD.matcher(text);
        while (field.region(end, text.length()).lookingAt()) {
            String key = field.group(1);
            String value = field.group(2);
            if (KNOWN.contains(key) && (header.put(key, value) != null || !isValid(key, value))) {
                bad.add(key);
            }
            end = field.end();
        }
        REQUIRED.stream().filter(key -> !header.containsKey(key)).forEach(bad::add);
        if (!bad.isEmpty()) {
            throw new Malformed(bad);
        }
        Matcher gap = GAP.matcher(text).region(end, text.length());
        return new Envelope(
                header.getOrDefault("v", "1"),
                Objects.requireNonNull(header.get("from")),
                Objects.requireNonNull(header.get("to")),
                Objects.requireNonNull(header.get("id")),
                header.get("session"),
                header.get("from_session"),
                Envelope.Action.valueOf(header.getOrDefault("action", "info").toUpperCase(Locale.ROOT)),
                Envelope.Reply.valueOf(header.getOrDefault("reply", "no").toUpperCase(Locale.ROOT)),
                header.get("ref"),
                text.substring(gap.lookingAt() ? gap.end() : end));
    }

    private static boolean isValid(String key, String value) {
        return switch (key) {
            case "action" -> value.equals("do") || value.equals("info");
            case "reply" -> value.equals("yes") || value.equals("no") || value.equals("end");
            case "to" -> value.equals(Envelope.EVERYONE) || Names.isToken(value);
            default -> Names.isToken(value);
        };
    }
}
