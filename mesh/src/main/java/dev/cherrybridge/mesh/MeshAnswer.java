package dev.cherrybridge.mesh;

import java.util.Map;

/**
 * An HTTP answer of the mesh listener. A server sends it with {@link #HEADERS}.
 *
 * @param status the HTTP status
 * @param json the body, always an object; send it as UTF-8
 */
public record MeshAnswer(int status, String json) {
    /** The headers of every answer. */
    public static final Map<String, String> HEADERS =
            Map.of("Content-Type", "application/json", "Cache-Control", "no-store");
}
