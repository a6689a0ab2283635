package dev.cherrybridge.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

/** How an envelope is put into a request's body. Both forms are always accepted on receipt. */
public enum WireFormat {
    /** A JSON object with {@code from} and {@code text}, which every peer reads. */
    JSON,
    /** The bare envelope, which only dsh and this library read. */
    RAW;

    byte[] encode(Envelope envelope) {
        String body = this == RAW
                ? envelope.text()
                : "{\"from\": " + PythonJson.quote(envelope.from(), true) + ", \"text\": "
                        + PythonJson.quote(envelope.text(), true) + "}";
        return body.getBytes(UTF_8);
    }
}
