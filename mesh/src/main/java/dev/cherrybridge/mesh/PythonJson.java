package dev.cherrybridge.mesh;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HexFormat;
import java.util.Map;
import java.util.stream.Collectors;

/** JSON spelled as Python's {@code json.dumps} does it, which is what the peers and the registry sign. */
final class PythonJson {
    private PythonJson() {}

    /** A string literal. With {@code ascii}, everything from DEL up is escaped too. */
    static String quote(String text, boolean ascii) {
        StringBuilder out = new StringBuilder(text.length() + 16).append('"');
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '"' -> out.append("\\\"");
                case '\\' -> out.append("\\\\");
                case '\b' -> out.append("\\b");
                case '\f' -> out.append("\\f");
                case '\n' -> out.append("\\n");
                case '\r' -> out.append("\\r");
                case '\t' -> out.append("\\t");
                default -> {
                    if (c < 0x20 || (ascii && c >= 0x7f)) {
                        out.append("\\u").append(HexFormat.of().toHexDigits(c));
                    } else {
                        out.append(c);
                    }
                }
            }
        }
        return out.append('"').toString();
    }

    /** A flat object of strings and numbers, with sorted keys and no spaces. */
    static String canonical(JsonNode object, boolean ascii) {
        return object.properties().stream()
                .sorted(Map.Entry.comparingByKey())
                .map(member -> quote(member.getKey(), ascii) + ":"
                        + (member.getValue().isTextual()
                                ? quote(member.getValue().asText(), ascii)
                                : member.getValue().toString()))
                .collect(Collectors.joining(",", "{", "}"));
    }
}
