package dev.cherrybridge.transport;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cherrybridge.protocol.PeerId;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.bouncycastle.math.ec.rfc8032.Ed25519;

/** libp2p's handshake payload: an identity's signature over the Noise static key of this one connection. */
final class IdentityProof {
    private static final byte[] DOMAIN = "noise-libp2p-static-key:".getBytes(US_ASCII);
    private static final byte[] ED25519_KEY_PREFIX = {0x08, 0x01, 0x12, 0x20};
    private static final int KEY_FIELD_BYTES = ED25519_KEY_PREFIX.length + Ed25519.PUBLIC_KEY_SIZE;
    // Protobuf tags: the field number, then three bits of wire type.
    private static final byte KEY_TAG = 1 << 3 | 2;
    private static final byte SIGNATURE_TAG = 2 << 3 | 2;
    private static final byte EXTENSIONS_TAG = 4 << 3 | 2;

    private IdentityProof() {}

    static byte[] create(Identity identity, byte[] staticKey) {
        return ByteBuffer.allocate(2 + KEY_FIELD_BYTES + 2 + Ed25519.SIGNATURE_SIZE + 2)
                .put(new byte[] {KEY_TAG, (byte) KEY_FIELD_BYTES})
                .put(ED25519_KEY_PREFIX)
                .put(identity.peerId().publicKey())
                .put(new byte[] {SIGNATURE_TAG, Ed25519.SIGNATURE_SIZE})
                .put(identity.sign(signedText(staticKey)))
                .put(new byte[] {EXTENSIONS_TAG, 0})
                .array();
    }

    /** The identity that vouches for {@code staticKey}. Unknown fields are skipped. */
    static PeerId verify(ByteBuffer payload, byte[] staticKey) throws Violation {
        byte[] keyField = {};
        byte[] signature = {};
        while (payload.hasRemaining()) {
            long tag = Varint.get(payload);
            byte[] value = readValue(payload, (int) (tag & 7));
            if (tag == KEY_TAG) {
                keyField = value;
            } else if (tag == SIGNATURE_TAG) {
                signature = value;
            }
        }
        if (keyField.length != KEY_FIELD_BYTES
                || Arrays.mismatch(keyField, ED25519_KEY_PREFIX) != ED25519_KEY_PREFIX.length) {
            throw new Violation("The identity is not an Ed25519 key");
        }
        byte[] key = Arrays.copyOfRange(keyField, ED25519_KEY_PREFIX.length, KEY_FIELD_BYTES);
        byte[] text = signedText(staticKey);
        if (signature.length != Ed25519.SIGNATURE_SIZE || !Ed25519.verify(signature, 0, key, 0, text, 0, text.length)) {
            throw new Violation("Bad identity signature");
        }
        return PeerId.ofPublicKey(key);
    }

    private static byte[] readValue(ByteBuffer payload, int wireType) throws Violation {
        long length = switch (wireType) {
            case 0 -> {
                Varint.get(payload);
                yield 0;
            }
            case 1 -> Long.BYTES;
            case 2 -> Varint.get(payload);
            case 5 -> Integer.BYTES;
            default -> -1;
        };
        if (length < 0 || length > payload.remaining()) {
            throw new Violation("Malformed handshake payload");
        }
        byte[] value = new byte[(int) length];
        payload.get(value);
        return value;
    }

    private static byte[] signedText(byte[] staticKey) {
        return ByteBuffer.allocate(DOMAIN.length + staticKey.length)
                .put(DOMAIN)
                .put(staticKey)
                .array();
    }
}
