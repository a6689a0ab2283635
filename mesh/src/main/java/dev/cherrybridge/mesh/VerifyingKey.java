package dev.cherrybridge.mesh;

import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Optional;
import org.bouncycastle.crypto.params.Ed25519PublicKeyParameters;
import org.bouncycastle.math.ec.rfc8032.Ed25519;
import org.jspecify.annotations.Nullable;

/** An agent's public Ed25519 key. Immutable. */
public final class VerifyingKey {
    private static final byte[] SPKI_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");
    private static final int SIGNATURE_CHARS = 88;

    // Holds the decoded curve point, which saves decompressing it for each message.
    private final Ed25519PublicKeyParameters key;

    VerifyingKey(Ed25519PublicKeyParameters key) {
        this.key = key;
    }

    /** Reads PEM, or the bare base64 of the SPKI or of the 32 key bytes. Anything else gives nothing. */
    public static Optional<VerifyingKey> parse(String text) {
        try {
            byte[] bytes = Pem.decode(text);
            int offset = bytes.length - Ed25519.PUBLIC_KEY_SIZE;
            boolean known = offset == 0
                    || (offset == SPKI_PREFIX.length && Arrays.equals(bytes, 0, offset, SPKI_PREFIX, 0, offset));
            return known
                    ? Optional.of(new VerifyingKey(new Ed25519PublicKeyParameters(bytes, offset)))
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Returns the key as PEM, the one spelling that every peer reads. */
    public String pem() {
        return Pem.encode("PUBLIC KEY", SPKI_PREFIX, key.getEncoded());
    }

    /** Tells whether {@code signature}, in padded base64, is this key's over {@code message}. */
    public boolean verifies(byte[] message, String signature) {
        if (signature.length() != SIGNATURE_CHARS) {
            return false;
        }
        byte[] bytes;
        try {
            bytes = Base64.getDecoder().decode(signature);
        } catch (IllegalArgumentException e) {
            return false;
        }
        return bytes.length == Ed25519.SIGNATURE_SIZE
                && key.verify(Ed25519.Algorithm.Ed25519, null, message, 0, message.length, bytes, 0);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VerifyingKey that && Arrays.equals(key.getEncoded(), that.key.getEncoded());
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(key.getEncoded());
    }

    /** Returns the 32 key bytes in hex. */
    @Override
    public String toString() {
        return HexFormat.of().formatHex(key.getEncoded());
    }
}
