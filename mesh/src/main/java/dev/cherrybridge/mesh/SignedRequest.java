package dev.cherrybridge.mesh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;

/** The parts of a request that its signature binds. */
final class SignedRequest {
    final byte[] body;
    final String timestamp;
    final String signature;

    SignedRequest(byte[] body, String timestamp, SigningKey key) {
        this.body = body;
        this.timestamp = timestamp;
        this.signature = key.sign(signedBytes(timestamp, body));
    }

    static byte[] signedBytes(String timestamp, byte[] body) {
        byte[] head = timestamp.getBytes(UTF_8);
        return ByteBuffer.allocate(head.length + 1 + body.length)
                .put(head)
                .put((byte) '\n')
                .put(body)
                .array();
    }
}
